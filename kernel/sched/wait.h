/*
 * The one way to wait: what primitives build on, beyond baton/internal/wait.h.
 *
 * Whoever wakes a task first finishes its operation for it, so a woken task has nothing to retry
 * and a wait ends in exactly one way. A list's first waiter can't go on unless the list is pending.
 */
#ifndef BATON_WAIT_H
#define BATON_WAIT_H

#include "pending.h"
#include "run_queue.h"

/* Tries an operation, unless it is another waiter's turn. */
BATON_HOT baton_status baton_attempt(baton_waitlist *list, const baton_wait_kind *kind,
                                     void *request)
{
    baton_task *self = baton_current;

    /* Handlers can't wait, so they can't be asked to take turns. */
    if (list->first && self && !kind->no_turns && list->first->task->level >= self->level)
        return BATON_WOULD_BLOCK;
    return kind->attempt(list, request, self);
}

/* The attempt of a wait that nothing can complete beforehand. */
baton_status baton_attempt_in_vain(baton_waitlist *list, void *request, baton_task *task);

/* For a list of the caller's own, on which it waits for nothing. */
extern const baton_wait_kind baton_sleep_kind;

/* Links a waiter into its list, behind all that are as urgent as its task. */
BATON_HOT void baton_link_waiter(baton_waitlist *list, baton_waiter *waiter)
{
    baton_waiter *successor = list->first;

    if (BATON_LIKELY(!successor)) {
        list->first = waiter->link.next = waiter->link.prev = waiter;
        return;
    }
    if (waiter->task->level > successor->task->level) {
        list->first = waiter;
    } else {
        while (waiter->task->level > successor->link.prev->task->level)
            successor = successor->link.prev;
    }
    BATON_RING_INSERT_BEFORE(successor, waiter, link);
}

/* Goes through a waiting task's own waiter, and then any cases of its select. */
#define BATON_EACH_WAITER(each, task)                                                              \
    for (__typeof__(&(task)->waiter) each = &(task)->waiter; each;                                 \
         each = each->also == &(task)->waiter ? NULL : each->also)

/*
 * Ends the wait of a waiter of `list`, whose operation the caller has done, and makes its task
 * ready. A select then needs a delivery. Returns BATON_OK, so that the call can be a tail call.
 */
baton_status baton_wake(baton_waitlist *list, baton_waiter *waiter);

/* Ends a wait with nothing done, for a timeout or a cancel. Needs a delivery. */
void baton_break_wait(baton_task *task, baton_status outcome);

/* The usual way to settle: completes waiters from the front until one can't be. */
void baton_serve_in_order(baton_waitlist *list);

/* For waiters that want different things: one that can't go on doesn't hold up those behind it. */
void baton_serve_each(baton_waitlist *list);

#endif
