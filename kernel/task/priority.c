/* A task's priority: its own, and what it inherits. */

#include "../sched/wait.h"
#include "task.h"

#include <baton/mutex.h>

static void requeue_waiters(baton_task *task)
{
    /* All out first: a list is out of order for as long as any of them is in its old place. */
    BATON_EACH_WAITER (waiter, task)
        BATON_RING_REMOVE(waiter->list->first, waiter, link);
    BATON_EACH_WAITER (waiter, task) {
        baton_link_waiter(waiter->list, waiter);
        baton_pend(waiter->list);
    }
}

void baton_task_update_priority(baton_task *task)
{
    baton_level *level = &baton_levels[task->own_priority];

    for (const baton_mutex *mutex = task->held; mutex; mutex = mutex->next_held) {
        const baton_waiter *first = mutex->waiters.first;

        if (first && first->task->level > level)
            level = first->task->level;
    }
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

void baton_task_set_priority(baton_task *task, int priority)
{
    REQUIRE_TASK(__func__);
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
