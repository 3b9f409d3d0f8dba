#include <baton/cond.h>

#include "primitive.h"

const baton_wait_kind baton_cond_kind = {baton_attempt_in_vain, baton_serve_in_order, "condition",
                                         .fleeting = true};

BATON_FACT(deadline, baton_cond_wait, 2);
BATON_BRACKETED(baton_cond_wait);
BATON_KEPT_WHOLE baton_status baton_cond_wait(baton_cond *cond, baton_mutex *mutex,
                                              baton_deadline deadline)
{
    REQUIRE_TASK(__func__);
    REQUIRE(!mutex || baton_owner_of(mutex) == baton_current,
            "waited for a condition without its mutex");
    if (baton_is_no_wait(deadline))
        return BATON_WOULD_BLOCK;
    baton_require_may_block();

    baton_status status = BATON_CANCELLED;

    if (mutex)
        baton_mutex_unlock(mutex);
    baton_deliver();
    if (!baton_is_stopping(baton_current))
        status = baton_switch(baton_park_until(&cond->waiters, &baton_cond_kind, NULL, deadline));

    /* This is the scheduling point of a call that didn't wait. One before could miss the signal. */
    baton_shield_begin();
    if (mutex)
        baton_mutex_lock(mutex, BATON_FOREVER);
    else
        baton_checkpoint();
    baton_shield_end();
    return status;
}

static void wake_first(baton_cond *cond)
{
    baton_waiter *first = cond->waiters.first;

    REQUIRE_INTACT(baton_list_is_intact(&cond->waiters, &baton_cond_kind) && first->task,
                   "condition", cond);
    baton_wake(&cond->waiters, first);
}

BATON_BRACKETED(baton_cond_signal);
void baton_cond_signal(baton_cond *cond)
{
    REQUIRE_TASK(__func__);
    if (cond->waiters.first)
        wake_first(cond);
    baton_deliver_if_task();
}

BATON_BRACKETED(baton_cond_broadcast);
void baton_cond_broadcast(baton_cond *cond)
{
    REQUIRE_TASK(__func__);
    while (cond->waiters.first)
        wake_first(cond);
    baton_deliver_if_task();
}

baton_case baton_case_cond_wait(baton_cond *cond)
{
    return baton_make_case(&cond->waiters, &baton_cond_kind, NULL);
}
