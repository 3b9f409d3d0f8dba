#include "variant.h"

BATON_FACT(calls, baton_attempt_variant, variant);
baton_status baton_attempt_variant(baton_waitlist *list, const baton_task *task)
{
    /* Either it is being served, or its select is trying it and has yet to wait. */
    const baton_waiter *waiter =
        list->first && list->first->task == task ? list->first : task->waiter.request;
    const baton_variant_request *variant =
        &BATON_CONTAINER(waiter, baton_case, waiter)->own.variant;

    return variant->attempt(list, variant->request);
}

BATON_FACT(tasks_only, baton_select_variant);
static BATON_KEPT_WHOLE baton_status baton_select_variant(baton_waitlist *list,
                                                          const baton_wait_kind *kind,
                                                          baton_variant *attempt, void *request,
                                                          baton_deadline deadline)
{
    baton_case only = baton_make_variant_case(list, kind, attempt, request);

    return baton_select(&only, 1, NULL, deadline);
}

BATON_FACT(calls, baton_wait_variant, variant);
baton_status baton_wait_variant(baton_waitlist *list, const baton_wait_kind *kind,
                                baton_variant *attempt, void *request, baton_deadline deadline)
{
    if (!baton_is_no_wait(deadline))
        baton_require_may_block();
    if (!baton_current || (!baton_attention.any && !list->first)) {
        baton_status status = attempt(list, request);

        baton_deliver_if_task();
        if (status != BATON_WOULD_BLOCK || baton_is_no_wait(deadline))
            return status;
    }
    return baton_select_variant(list, kind, attempt, request, deadline);
}
