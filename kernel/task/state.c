#include "../sched/alarm.h"
#include "../sched/wait.h"
#include "task.h"

BATON_BRACKETED(baton_task_state);
baton_task_phase baton_task_state(const baton_task *task)
{
    baton_require_intact(task);
    baton_deliver_if_task();
    if (!baton_is_live(task))
        return task->life == BATON_LIFE_ENDED ? BATON_TASK_ENDED : BATON_TASK_UNUSED;
    if (!baton_is_ready(task))
        return baton_is_suspended(task) ? BATON_TASK_SUSPENDED : BATON_TASK_WAITING;

    const baton_locals *running = baton_current ? BATON_LOCALS : baton_port_interrupted_locals();

    return baton_port_locals_of(&task->context) == running ? BATON_TASK_RUNNING : BATON_TASK_READY;
}
