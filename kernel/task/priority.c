/* A task's priority: its own, and what it inherits. */

#include "../sched/wait.h"
#include "task.h"

#include <baton/mutex.h>

static void requeue_waiters(baton_task *task)
{
    /* All out first: a list is out of order for as long as any of them is in its old place. */
    BATON_EACH_WAITER (waiter, task)
        baton_unlink_waiter(waiter);
    BATON_EACH_WAITER (waiter, task) {
        baton_link_waiter(waiter);
        baton_pend_if_order_matters(baton_list_of(waiter));
    }
}

static void move_to(baton_task *task, baton_level *level)
{
    if (level == task->level)
        return;
    if (baton_is_ready(task)) {
        baton_move_ready_task(task, level);
    } else {
        /* This pends the mutex that it waits for, which carries the change down a chain. */
        task->level = level;
        requeue_waiters(task);
    }
}

/* The higher of `level` and what the mutex's waiters lend. */
static baton_level *with_waiters(baton_level *level, const baton_mutex *mutex)
{
    const baton_waiter *first = mutex->waiters.first;

    return first && first->task->level > level ? first->task->level : level;
}

void baton_task_update_priority(baton_task *task)
{
    baton_level *level = &baton_levels[task->own_priority];

    for (baton_held_walk walk = {.mutex = task->held}; walk.mutex;) {
        const baton_mutex *mutex = walk.mutex;

        if (!baton_held_walk_step(&walk, task))
            REFUSE_DAMAGED("mutex", mutex);
        level = with_waiters(level, mutex);
    }
    move_to(task, level);
}

void baton_task_inherit(baton_task *task, const baton_mutex *mutex)
{
    baton_level *level = with_waiters(&baton_levels[task->own_priority], mutex);

    /* Only a fall can depend on the task's other mutexes. */
    if (level >= task->level)
        move_to(task, level);
    else
        baton_task_update_priority(task);
}

BATON_BRACKETED(baton_task_set_priority);
void baton_task_set_priority(baton_task *task, int priority)
{
    REQUIRE_TASK(__func__);
    baton_require_intact(task);
    REQUIRE_OF(baton_is_live(task),
               "set the priority of a task that is not live:", baton_task_name(task));
    baton_require_priority(task, priority);
    task->own_priority = priority;
    baton_task_update_priority(task);
    baton_deliver();
}

int baton_task_priority(const baton_task *task)
{
    return (int)(task->level - baton_levels);
}
