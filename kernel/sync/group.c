/* Task groups. A member leaves its group in baton_task_exit(). */

#include <baton/group.h>

#include "../task/task.h"
#include "primitive.h"

static baton_status attempt_wait(baton_waitlist *list, void *result, baton_task *task)
{
    baton_group *group = (baton_group *)list;

    REQUIRE_OF(task, "made a tasks-only call:", "baton_group_wait");
    REQUIRE(task->group != group, "waited for its own group");
    if (group->members)
        return BATON_WOULD_BLOCK;
    if (result)
        *(int *)result = group->result;
    return BATON_OK;
}

static const baton_wait_kind group_kind = {attempt_wait, baton_serve_in_order, "group",
                                           .no_turns = true};

void baton_group_spawn(baton_group *group, baton_task *task, baton_task_entry *entry,
                       void *argument, int priority)
{
    REQUIRE_TASK(__func__);
    baton_task_spawn(task, entry, argument, priority);
    baton_task_detach(task);
    task->group = group;
    group->members++;
    if (group->cancelled)
        baton_task_cancel(task);
}

BATON_FACT(deadline, baton_group_wait, 2);
BATON_KEPT_WHOLE baton_status baton_group_wait(baton_group *group, int *result,
                                               baton_deadline deadline)
{
    return baton_wait(&group->waiters, &group_kind, result, deadline);
}

void baton_group_cancel(baton_group *group)
{
    REQUIRE_TASK(__func__);
    group->cancelled = true;
    BATON_RING_FOREACH (task, baton_all_tasks, all) {
        if (task->group == group)
            baton_task_cancel(task);
    }
}

int baton_group_stop(baton_group *group)
{
    int result = 0;

    REQUIRE_TASK(__func__);
    baton_shield_begin();
    /* Between the last member's end and our turn to run, another task may have added one. */
    do {
        baton_group_cancel(group);
        baton_group_wait(group, &result, BATON_FOREVER);
    } while (group->members);
    baton_shield_end();
    group->cancelled = false;
    group->result = 0;
    return result;
}

baton_case baton_case_group_wait(baton_group *group, int *result)
{
    return baton_make_case(&group->waiters, &group_kind, result);
}
