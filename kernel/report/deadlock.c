/* Finding waits that can never end. */

#include "../sched/alarm.h"
#include "../sched/wait.h"
#include "../task/task.h"
#include "report.h"

const baton_mutex *baton_awaited_mutex(const baton_task *task)
{
    if (baton_is_ready(task) || !task->waiter.list->kind->is_mutex)
        return NULL;
    return (const baton_mutex *)task->waiter.list;
}

void baton_check_mutex_cycle(void)
{
    const baton_task *self = baton_current, *task = self, *milestone = NULL;
    bool has_deadline = false;

    /* The chain may run into an earlier cycle. Then it comes round to the last milestone. */
    for (unsigned steps = 1;; steps++) {
        const baton_mutex *mutex = baton_awaited_mutex(task);

        if (!mutex || mutex->owner == milestone)
            return;
        has_deadline |= task->ties & BATON_TIMED;
        task = mutex->owner;
        if (task == self)
            break;
        if ((steps & (steps - 1)) == 0)
            milestone = task;
    }
    baton_report_on(self, BATON_FAULT_DEADLOCK, !has_deadline, WORDS("closed a cycle of mutexes"));
}

void baton_check_deadlock(void)
{
    if (baton_task_timeouts || baton_enabled_devices)
        return;
    BATON_RING_FOREACH (task, baton_all_tasks, all) {
        BATON_EACH_WAITER (waiter, task) {
            if (waiter->list->kind->external)
                return;
        }
    }
    /* A handler may have given something, and disabled its source, since the caller looked. */
    if (!baton_attention.for_.news)
        baton_report_on(NULL, BATON_FAULT_DEADLOCK, true,
                        WORDS("every task is waiting, and nothing can wake one"));
}
