/* A task's priority: its own, and what it inherits. */
#ifndef BATON_PRIORITY_H
#define BATON_PRIORITY_H

#include "../base/check.h"

#include <baton/task.h>

static inline void baton_require_priority(const baton_task *task, int priority)
{
    REQUIRE_OF(priority >= BATON_PRIORITY_LOWEST && priority <= BATON_PRIORITY_HIGHEST,
               "gave a priority outside 0 to 7 to", baton_task_name(task));
}

/* Brings a task's priority into line with its own and its mutexes' waiters. Needs a delivery. */
void baton_task_update_priority(baton_task *task);

#endif
