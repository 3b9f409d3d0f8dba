/* Cancellation, and the shields that put it off. */

#include "../sched/wait.h"
#include "task.h"

static unsigned stopping_tasks;

void baton_count_stopping(int change)
{
    stopping_tasks += change;
    baton_attention.for_.cancelling = stopping_tasks != 0 || BATON_TRACE;
}

void baton_task_cancel(baton_task *task)
{
    REQUIRE_TASK(__func__);
    if (!baton_is_live(task) || task->cancelled)
        return;
    /* What a handler has already given to the task is its own, and comes before the cancel. */
    baton_deliver();
    task->cancelled = true;
    if (task->shields)
        return;
    baton_count_stopping(1);
    if (!baton_is_ready(task)) {
        baton_break_wait(task, BATON_CANCELLED);
        baton_deliver();
    }
}

bool baton_task_is_cancelled(const baton_task *task)
{
    return task->cancelled;
}

void baton_shield_begin(void)
{
    baton_task *self = baton_current;

    REQUIRE_TASK(__func__);
    REQUIRE(self->shields < UINT8_MAX, "nested more than 255 shields");
    if (baton_is_stopping(self))
        baton_count_stopping(-1);
    self->shields++;
}

void baton_shield_end(void)
{
    baton_task *self = baton_current;

    REQUIRE_TASK(__func__);
    REQUIRE(self->shields, "ended a shield that it had not begun");
    self->shields--;
    if (baton_is_stopping(self))
        baton_count_stopping(1);
}
