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

/* The object that has `pointer` as its `member`. */
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))

/* ---- Waking ---- */

/*
 * Ends a task's wait, and makes the task ready. The caller has done the operation of `winner`,
 * which is NULL for a timeout or a cancel. Needs a delivery.
 */
void baton_end_wait(baton_task *task, baton_waiter *winner, baton_status outcome);

static inline void baton_complete(baton_waiter *waiter, baton_status outcome)
{
    baton_end_wait(waiter->task, waiter, outcome);
}

/* The usual way to settle: completes waiters from the front until one can't be. */
void baton_serve_in_order(baton_waitlist *list);

/* For waiters that want different things: one that can't go on doesn't hold up those behind it. */
void baton_serve_each(baton_waitlist *list);

/* ---- Blocking ---- */

/* Tries an operation, unless it is another waiter's turn. */
inline baton_status baton_attempt(baton_waitlist *list, const baton_wait_kind *kind, void *request)
{
    baton_task *self = baton_current;

    /* Handlers can't wait, so they can't be asked to take turns. */
    if (list->first && self && !kind->no_turns && list->first->task->level >= self->level)
        return BATON_WOULD_BLOCK;
    return kind->attempt(list, request, self);
}

/* Links a waiter behind all that are as urgent as its task, which is at `level`. */
static inline void baton_link_waiter(baton_waitlist *list, baton_waiter *waiter,
                                     const baton_level *level)
{
    baton_waiter *successor = list->first;

    if (BATON_LIKELY(!successor)) {
        list->first = waiter->link.next = waiter->link.prev = waiter;
        return;
    }
    if (level > successor->task->level) {
        list->first = waiter;
    } else {
        while (level > successor->link.prev->task->level)
            successor = successor->link.prev;
    }
    BATON_RING_INSERT_BEFORE(successor, waiter, link);
}

/* Puts a waiter on its list. */
void baton_enqueue(baton_waiter *waiter, const baton_wait_kind *kind);

/* Has a waiting task's waiters take their places again, after its priority has changed. */
void baton_requeue_waiters(baton_task *task);

baton_task *baton_leave_slowly(baton_task *self);

/* Takes the caller off the run queue, with `waiters` enqueued. Returns the task to run next. */
static inline baton_task *baton_leave(baton_task *self, baton_waiter *waiters)
{
    baton_task *next = baton_make_running_unready(self);

    self->waiters = waiters;
    BATON_BARRIER();
    if (BATON_SHORT_CUTS &&
        BATON_LIKELY(!baton_attention.any && (next || (next = baton_most_urgent()))))
        return next;
    return baton_leave_slowly(self);
}

/*
 * Blocks the caller on `waiters`, which are enqueued and may be NULL, until its wait is ended. Any
 * timeout must have been started.
 */
baton_status baton_block(baton_waiter *waiters);

/* Blocks on one list, with no scheduling point or attempt before. */
baton_status baton_wait_here(baton_waitlist *list, const baton_wait_kind *kind, void *request,
                             baton_deadline deadline);

#endif
