/*
 * Short cuts for the usual ways in which a wait begins and ends. Each does just what wait.c would,
 * and falls back on it; code that is built for size uses none of them.
 */
#ifndef BATON_SHORT_CUTS_H
#define BATON_SHORT_CUTS_H

#include "../base/timeouts.h"
#include "wait.h"

/* Completes a waiter with BATON_OK, and delivers. Returns BATON_OK. */
baton_status baton_wake_slowly(baton_waiter *waiter);

/* baton_make_ready(), from the running task while that is ready. */
static inline void baton_make_ready_quickly(baton_task *task)
{
    baton_task *self = baton_current;

    if (BATON_LIKELY(task->level == self->level))
        BATON_RING_INSERT_BEFORE(self, task, ready);
    else if (BATON_LIKELY(task->level > baton_top))
        baton_make_ready_on_top(task, task->level);
    else
        BATON_RING_APPEND(task->level->first, task, ready);
}

/* baton_wake_slowly() for the first waiter of a list, from the running task while that is ready. */
static inline baton_status baton_wake_first(baton_waitlist *list, baton_waiter *first)
{
    baton_task *task = first->task;

    if (BATON_UNLIKELY(task->entangled)) {
        if (first != &task->waiter || task->timeout.child)
            return baton_wake_slowly(first);
        task->entangled = false;
        baton_timeout_remove_childless(&task->timeout);
    }
    BATON_RING_REMOVE(list->first, first, link);
    task->outcome = BATON_OK;
    baton_trace_wake(task);
    baton_make_ready_quickly(task);
    return BATON_OK;
}

#endif
