/* Task groups. */

#include <baton/group.h>

#include "../base/hooks.h"
#include "../task/task.h"
#include "primitive.h"

/* Whether a group that has members lies where they think that it does. */
static bool is_intact(const baton_group *group)
{
    const baton_task *oldest = group->members;

    return baton_is_object(oldest) && oldest->group == group && oldest->life == BATON_LIFE_MEMBER;
}

static void require_intact(const baton_group *group)
{
    REQUIRE_INTACT(!group->members || is_intact(group), "group", group);
}

static baton_status attempt_wait(baton_waitlist *list, void *result, baton_task *task)
{
    baton_group *group = (baton_group *)list;

    REQUIRE_OF(task, "made a tasks-only call:", "baton_group_wait");
    REQUIRE(task->life != BATON_LIFE_MEMBER || task->group != group, "waited for its own group");
    require_intact(group);
    if (group->members)
        return baton_would_block_on_task();
    if (result)
        *(int *)result = group->result;
    return BATON_OK;
}

static const baton_wait_kind group_kind = {
    attempt_wait,     baton_serve_in_order,        "group",
    .no_turns = true, .parked = BATON_CHECK_CYCLE, .holder = BATON_GROUP_MEMBER};

BATON_FACT(is, leave, baton_group_leave);
static void baton_group_leave(baton_task *member)
{
    baton_group *group = member->group;
    bool was_oldest = group->members == member;

    REQUIRE_INTACT(is_intact(group) && (member->members.next != member || group->members == member),
                   "group", group);
    BATON_RING_REMOVE(group->members, member, members);
    member->joiners = (baton_waitlist){0};
    if (!group->result)
        group->result = member->result;
    if (!group->members) {
        baton_pend_if_awaited(&group->waiters);
    } else if (BATON_CHECKS && was_oldest && !baton_is_ready(group->members)) {
        /* A cycle is followed through the oldest member, so there may now be one. */
        BATON_RING_FOREACH (waiter, group->waiters.first, link)
            baton_check_cycle(waiter->task);
    }
}

BATON_BRACKETED(baton_group_spawn);
void baton_group_spawn(baton_group *group, baton_task *task, baton_task_entry *entry,
                       void *argument, int priority)
{
    REQUIRE_TASK(__func__);
    require_intact(group);
    baton_task_spawn(task, entry, argument, priority);
    task->life = BATON_LIFE_MEMBER;
    task->group = group;
    group->leave = baton_group_leave;
    BATON_RING_APPEND(group->members, task, members);
    if (group->cancelled)
        baton_task_cancel(task);
}

BATON_FACT(deadline, baton_group_wait, 2);
BATON_BRACKETED(baton_group_wait);
BATON_KEPT_WHOLE baton_status baton_group_wait(baton_group *group, int *result,
                                               baton_deadline deadline)
{
    return baton_wait(&group->waiters, &group_kind, result, deadline);
}

BATON_BRACKETED(baton_group_cancel);
void baton_group_cancel(baton_group *group)
{
    REQUIRE_TASK(__func__);
    require_intact(group);
    group->cancelled = true;
    BATON_RING_FOREACH (task, group->members, members) {
        baton_require_intact(task);
        baton_task_cancel(task);
    }
}

BATON_BRACKETED(baton_group_stop);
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
