/*
 * How handlers reach tasks. A handler changes its object and pends the object's wait list; a task
 * later delivers it. So wait lists, timeouts and the run queue belong to tasks alone.
 */
#ifndef BATON_PENDING_H
#define BATON_PENDING_H

#include "trace.h"

#include <baton/internal/wait.h>

/* The latest pending list. They form a circle, so its successor is the earliest. */
extern baton_waitlist *baton_last_pending;

/* baton_pend() for a caller that is masked, has set the news, and has found nothing pending. */
BATON_HOT void baton_pend_first(baton_waitlist *list)
{
    baton_trace_pend(list);
    baton_last_pending = list->next_pending = list;
}

/* Has the list settled at the next delivery, once however often it is pended. Callable anywhere. */
void baton_pend(baton_waitlist *list);

static inline void baton_pend_if_awaited(baton_waitlist *list)
{
    if (list->first)
        baton_pend(list);
}

/* Settles pending lists in order until there are none. Handlers may call the second. */
void baton_deliver(void);

/* Tells a list's waiters that its object has changed: now, or from a handler at the next chance. */
void baton_notify(baton_waitlist *list);

BATON_HOT void baton_deliver_if_task(void)
{
    if (BATON_UNLIKELY(baton_attention.for_.news) && baton_current)
        baton_deliver();
}

#endif
