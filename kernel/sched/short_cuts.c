#include "short_cuts.h"

#include "../base/check.h"
#include "../task/cancel.h"
#include "alarm.h"

baton_status baton_wake_slowly(baton_waiter *waiter)
{
    baton_complete(waiter, BATON_OK);
    baton_deliver_if_news();
    return BATON_OK;
}

/* Writes the operation into the caller's own waiter, where every step finds it. */
static inline baton_task *describe(baton_waitlist *list, void *request)
{
    baton_task *self = baton_current;

    self->waiter.list = list;
    self->waiter.request = request;
    return self;
}

static inline baton_task *link_and_leave(baton_task *self, const baton_wait_kind *kind)
{
    self->waiter.list->kind = kind;
    baton_link_waiter(self->waiter.list, &self->waiter, self->level);
    return baton_leave(self, &self->waiter);
}

/* Makes the caller's switch a scheduling point, and leaves the operation to the next step. */
static inline baton_task *put_off(baton_waitlist *list, void *request, baton_deadline deadline)
{
    baton_require_task_to_block();

    baton_task *self = describe(list, request);

    self->timeout.at = deadline.ticks;
    self->outcome = BATON_WOULD_BLOCK;
    return baton_give_way();
}

/* Since the caller's attempt, only an interrupt can have changed attention, and only set it. */
baton_task *baton_wait_begin(baton_waitlist *list, const baton_wait_kind *kind, void *request)
{
    if (BATON_UNLIKELY(baton_attention.any))
        return put_off(list, request, BATON_FOREVER);
    return link_and_leave(describe(list, request), kind);
}

baton_task *baton_wait_begin_until(baton_waitlist *list, const baton_wait_kind *kind, void *request,
                                   baton_deadline deadline)
{
    if (BATON_UNLIKELY(baton_attention.any || !baton_alarm_rings_before(deadline)))
        return put_off(list, request, deadline);
    baton_alarm_add_timeout(deadline);
    return link_and_leave(describe(list, request), kind);
}

static BATON_COLD baton_task *go_on_slowly(const baton_wait_kind *kind)
{
    baton_task *self = baton_current;

    if (self->outcome == BATON_WOULD_BLOCK) {
        if (baton_alarm_start_timeout(BATON_DEADLINE(self->timeout.at)))
            return link_and_leave(self, kind);
        self->outcome = BATON_TIMED_OUT;
    }
    baton_deliver();
    return NULL;
}

baton_task *baton_wait_go_on(const baton_wait_kind *kind)
{
    baton_task *self = baton_current;
    baton_waitlist *list = self->waiter.list;

    if (self->outcome != BATON_WOULD_BLOCK)
        return NULL;
    self->outranked = false;

    baton_status outcome = BATON_UNLIKELY(baton_is_stopping(self))
                               ? BATON_CANCELLED
                               : baton_attempt(list, kind, self->waiter.request);

    baton_current->outcome = outcome;
    if (BATON_UNLIKELY(outcome == BATON_WOULD_BLOCK || baton_attention.for_.news))
        return go_on_slowly(kind);
    return NULL;
}
