/* Task groups: tasks that are waited for, and cancelled, as one. */
#ifndef BATON_GROUP_H
#define BATON_GROUP_H

#include <baton/task.h>

BATON_BEGIN_DECLS

/** A zeroed group is empty. It must outlive its members. */
typedef struct baton_group baton_group;

/**
 * Spawns a task, as baton_task_spawn() does, as a detached member of the group. A member of a
 * cancelled group starts cancelled.
 */
void baton_group_spawn(baton_group *group, baton_task *task, baton_task_entry *entry,
                       void *argument, int priority);

/**
 * Waits until the group has no members. Stores the first result other than 0 that a member has
 * ended with, or 0, unless `result` is NULL. Tasks outside the group only; may block.
 */
baton_status baton_group_wait(baton_group *group, int *result, baton_deadline deadline);

/**
 * Cancels all members, present and future, until the group is zeroed again. Tasks only; never
 * switches. It takes time in proportion to the number of members.
 */
void baton_group_cancel(baton_group *group);

/**
 * Cancels the group and waits for it, even if the caller is itself cancelled, so that no member
 * outlives the caller's frame. Returns the result, and leaves the group as if zeroed. May block.
 */
int baton_group_stop(baton_group *group);

BATON_END_DECLS

#endif
