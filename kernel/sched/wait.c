#include "wait.h"

#include "../base/timeouts.h"
#include "alarm.h"

/* ---- Waking ---- */

void baton_end_wait(baton_task *task, baton_waiter *winner, baton_status outcome)
{
    for (baton_waiter *waiter = task->waiters; waiter; waiter = waiter->also) {
        BATON_RING_REMOVE(waiter->list->first, waiter, link);
        /* With this one gone, the next may be able to go on, or a lent priority to end. */
        if (waiter != winner)
            baton_pend(waiter->list);
    }
    task->waiters = winner;
    task->outcome = outcome;
    if (task->entangled) {
        task->entangled = false;
        baton_timeout_remove(&task->timeout);
    }
    baton_trace_wake(task);
    baton_make_ready(task);
}

void baton_serve_in_order(baton_waitlist *list)
{
    for (baton_waiter *waiter; (waiter = list->first);) {
        baton_status outcome = list->kind->attempt(list, waiter->request, waiter->task);

        if (outcome == BATON_WOULD_BLOCK)
            break;
        baton_complete(waiter, outcome);
    }
}

void baton_serve_each(baton_waitlist *list)
{
    for (baton_waiter *waiter = list->first, *next; waiter; waiter = next) {
        next = BATON_RING_NEXT(list->first, waiter, link);
        if (list->kind->attempt(list, waiter->request, waiter->task) == BATON_OK) {
            /* A select may have further cases here, which leave with this one. */
            while (next && next->task == waiter->task)
                next = BATON_RING_NEXT(list->first, next, link);
            baton_complete(waiter, BATON_OK);
        }
    }
}

/* ---- Blocking ---- */

void baton_enqueue(baton_waiter *waiter, const baton_wait_kind *kind)
{
    waiter->list->kind = kind;
    baton_link_waiter(waiter->list, waiter, waiter->task->level);
}

void baton_requeue_waiters(baton_task *task)
{
    /* All out first: a list is out of order for as long as any of them is in its old place. */
    for (baton_waiter *waiter = task->waiters; waiter; waiter = waiter->also)
        BATON_RING_REMOVE(waiter->list->first, waiter, link);
    for (baton_waiter *waiter = task->waiters; waiter; waiter = waiter->also) {
        baton_enqueue(waiter, waiter->list->kind);
        baton_pend(waiter->list);
    }
}

BATON_COLD baton_task *baton_leave_slowly(baton_task *self)
{
    /* A handler that ran since the attempt saw no waiter, and so pended nothing. */
    if (baton_attention.for_.news) {
        for (baton_waiter *waiter = self->waiters; waiter; waiter = waiter->also)
            baton_pend(waiter->list);
    }
    return baton_await_ready_task();
}

baton_status baton_block(baton_waiter *waiters)
{
    return baton_switch(baton_leave(baton_current, waiters))->outcome;
}

baton_status baton_wait_here(baton_waitlist *list, const baton_wait_kind *kind, void *request,
                             baton_deadline deadline)
{
    baton_waiter *waiter = &baton_current->waiter;

    waiter->list = list;
    waiter->request = request;
    list->kind = kind;
    if (!baton_alarm_start_timeout(deadline)) {
        baton_deliver_if_news();
        return BATON_TIMED_OUT;
    }
    baton_link_waiter(list, waiter, waiter->task->level);
    return baton_block(waiter);
}

/* ---- Whole operations ---- */

extern inline baton_status baton_attempt(baton_waitlist *list, const baton_wait_kind *kind,
                                         void *request);

BATON_KEPT_WHOLE baton_status baton_wait(baton_waitlist *list, const baton_wait_kind *kind,
                                         void *request, baton_deadline deadline)
{
    bool may_block = !baton_is_no_wait(deadline);

    if (!may_block)
        baton_deliver_if_task();
    else if (baton_checkpoint() != BATON_OK)
        return BATON_CANCELLED;

    baton_status status = baton_attempt(list, kind, request);

    if (status == BATON_WOULD_BLOCK && may_block)
        return baton_wait_here(list, kind, request, deadline);
    baton_deliver_if_task();
    return status;
}
