/* Cancellation, and the shields that put it off. */

#include "../sched/wait.h"
#include "task.h"

/* For the caller, or any task that is ready. */
static void give_stopping_mode(baton_task *task)
{
    if (task == baton_current)
        baton_attention.for_.modes |= BATON_MODE_STOPPING;
    else
        baton_port_divert(&task->context, &task->detour);
}

/* If the yield found no other task to run, this is its own, which may since have begun a shield. */
static void settle_yielder(baton_waitlist *news)
{
    baton_task *task = ((struct baton_yielder *)news)->task;

    if (baton_is_stopping(task) && baton_is_live(task))
        give_stopping_mode(task);
}

static const baton_wait_kind yielder_kind = {.settle = settle_yielder};
static struct baton_yielder yielder;

BATON_BRACKETED(baton_task_cancel);
void baton_task_cancel(baton_task *task)
{
    REQUIRE_TASK(__func__);
    if (!baton_is_live(task))
        return;
    baton_require_intact(task);
    if (task->cancelled)
        return;
    /* What a handler has already given to the task is its own, and comes before the cancel. */
    baton_deliver();
    task->cancelled = true;
    yielder.news.kind = &yielder_kind;
    baton_stopping_yielder = &yielder;
    if (task->shields)
        return;
    if (!baton_is_ready(task))
        baton_break_wait(task, BATON_CANCELLED);
    give_stopping_mode(task);
    baton_deliver();
}

bool baton_task_is_cancelled(const baton_task *task)
{
    return task->cancelled;
}

BATON_BRACKETED(baton_shield_begin);
void baton_shield_begin(void)
{
    baton_task *self = baton_current;

    REQUIRE_TASK(__func__);
    REQUIRE(self->shields < UINT8_MAX, "nested more than 255 shields");
    self->shields++;
    baton_drop_stopping_mode();
}

BATON_BRACKETED(baton_shield_end);
void baton_shield_end(void)
{
    baton_task *self = baton_current;

    REQUIRE_TASK(__func__);
    REQUIRE(self->shields, "ended a shield that it had not begun");
    self->shields--;
    if (baton_is_stopping(self))
        baton_attention.for_.modes |= BATON_MODE_STOPPING;
}
