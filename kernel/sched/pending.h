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

/* baton_pend() for a caller that is masked, and has set the news. */
static inline void baton_pend_masked(baton_waitlist *list)
{
    if (BATON_LIKELY(!list->next_pending)) {
        baton_waitlist *last = baton_last_pending;

        baton_trace_pend(list);
        baton_last_pending = list;
        list->next_pending = list;
        if (BATON_UNLIKELY(last)) {
            list->next_pending = last->next_pending;
            last->next_pending = list;
        }
    }
}

/* Has the list settled at the next delivery, once however often it is pended. Callable anywhere. */
void baton_pend(baton_waitlist *list);

static inline void baton_pend_if_awaited(baton_waitlist *list)
{
    if (list->first)
        baton_pend(list);
}

/* Settles pending lists in order until there are none, and clears the news. Tasks only. */
void baton_deliver(void);

/* One step of baton_deliver(). There is more to do if it leaves news. */
static inline void baton_deliver_one(void)
{
    baton_irq_state state = baton_port_mask();
    baton_waitlist *last = baton_last_pending;

    if (BATON_UNLIKELY(!last)) {
        baton_attention.for_.news = false;
        baton_port_unmask(state);
        return;
    }

    baton_waitlist *list = last->next_pending;

    if (BATON_LIKELY(list == last)) {
        baton_last_pending = NULL;
        baton_attention.for_.news = false;
    } else {
        last->next_pending = list->next_pending;
    }
    list->next_pending = NULL;
    baton_trace_deliver(list);
    baton_port_unmask(state);
    list->kind->settle(list);
    baton_trace_cause(0);
}

/* baton_deliver(), with the test that usually saves the call made inline. */
static inline void baton_deliver_if_news(void)
{
    if (!BATON_SHORT_CUTS || BATON_UNLIKELY(baton_attention.for_.news))
        baton_deliver();
}

/* The same, for code that a handler may be running. */
inline void baton_deliver_if_task(void)
{
    if (baton_attention.for_.news && baton_current)
        baton_deliver();
}

#endif
