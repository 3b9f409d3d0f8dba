/*
 * A variant is an operation that waits in line with others, but does something else when its turn
 * comes, as a peek does among receives. A list has only one kind, and a plain waiter has no room to
 * say more, so a variant waits as a select's case. Its request is its list, which no other's is.
 */
#ifndef BATON_VARIANT_H
#define BATON_VARIANT_H

#include "primitive.h"

/* An attempt, as in a kind. */
typedef baton_status baton_variant(baton_waitlist *list, void *request);

static inline baton_case baton_make_variant_case(baton_waitlist *list, const baton_wait_kind *kind,
                                                 baton_variant *attempt, void *request)
{
    baton_case result = baton_make_case(list, kind, list);

    result.own.variant = (baton_variant_request){attempt, request};
    return result;
}

/* The kind's attempt begins with these two. Its list must be served in order. */
BATON_HOT bool baton_is_variant(const baton_waitlist *list, const void *request)
{
    return BATON_UNLIKELY(request == list);
}

baton_status baton_attempt_variant(baton_waitlist *list, const baton_task *task);

/* baton_wait() for a variant. */
baton_status baton_wait_variant(baton_waitlist *list, const baton_wait_kind *kind,
                                baton_variant *attempt, void *request, baton_deadline deadline);

#endif
