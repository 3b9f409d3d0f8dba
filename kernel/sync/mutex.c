/* Mutexes. Only tasks touch them, so nothing here is masked. */

#include <baton/mutex.h>

#include "../base/hooks.h"
#include "../task/task.h"
#include "primitive.h"

/* Whoever failed to lock it may be about to close a cycle. */
static const baton_mutex *just_refused;

static const baton_wait_kind mutex_kind;

static baton_status attempt_lock(baton_waitlist *list, void *unused, baton_task *task)
{
    baton_mutex *mutex = (baton_mutex *)list;

    (void)unused;
    REQUIRE_TASK("baton_mutex_lock");
    if (mutex->owner) {
        /* If the task goes on to wait, this has it settled, and so its priority lent. */
        list->kind = &mutex_kind;
        baton_pend(list);
        just_refused = mutex;
        return BATON_WOULD_BLOCK;
    }
    baton_mutex_own(mutex, task);
    return BATON_OK;
}

static void lend_priority(baton_waitlist *list)
{
    baton_task *owner = ((baton_mutex *)list)->owner;

    if (BATON_CHECKS && just_refused == (baton_mutex *)list) {
        just_refused = NULL;
        baton_check_mutex_cycle();
    }
    if (owner)
        baton_task_update_priority(owner);
}

/* A mutex with waiters always has an owner, so an attempt can't take it from them. */
static const baton_wait_kind mutex_kind = {attempt_lock, lend_priority, "mutex", .no_turns = true,
                                           .is_mutex = true};

BATON_FACT(deadline, baton_mutex_lock_slowly, 1);
BATON_KEPT_WHOLE baton_status baton_mutex_lock_slowly(baton_mutex *mutex, baton_deadline deadline)
{
    REQUIRE(!mutex->owner || mutex->owner != baton_current || baton_is_no_wait(deadline),
            "locked a mutex that it already holds");
    return baton_wait(&mutex->waiters, &mutex_kind, NULL, deadline);
}

void baton_mutex_unlock_slowly(baton_mutex *mutex)
{
    baton_task *self = baton_current;

    REQUIRE_TASK("baton_mutex_unlock");
    REQUIRE(mutex->owner, "unlocked a mutex that is not locked");
    REQUIRE_OF(mutex->owner == self, "unlocked a mutex that belongs to",
               baton_task_name(mutex->owner));

    baton_mutex **place = &self->held;

    while (*place != mutex)
        place = &(*place)->next_held;
    *place = mutex->next_held;
    mutex->owner = NULL;

    baton_waiter *heir = mutex->waiters.first;

    if (heir) {
        /* The heir needs no boost: no waiter behind it is more urgent. */
        baton_mutex_own(mutex, heir->task);
        baton_wake(&mutex->waiters, heir);
        baton_task_update_priority(self);
        baton_deliver();
    }
}

baton_task *baton_mutex_owner(const baton_mutex *mutex)
{
    return mutex->owner;
}

baton_case baton_case_mutex_lock(baton_mutex *mutex)
{
    return baton_make_case(&mutex->waiters, &mutex_kind, NULL);
}
