/* Wait lists, off the hot paths: their checks, and the links of waiters that move. */

#include "../base/hooks.h"
#include "wait.h"

BATON_FACT(ends, baton_refuse_list);
BATON_OPAQUE void *baton_refuse_list(const baton_waitlist *list, const baton_wait_kind *kind)
{
    REFUSE_DAMAGED(kind->name, baton_object_of(list, kind));
}

void baton_check_list_slowly(const baton_waitlist *list, const baton_wait_kind *kind)
{
    if (baton_current && !(baton_list_is_intact(list, kind) && list->first->task))
        baton_refuse_list(list, kind);
}

void baton_check_list_is_unused_slowly(const baton_waitlist *list, const baton_wait_kind *kind)
{
    if (BATON_CHECKS && list->kind == kind && list->first && baton_is_in_use(list))
        REFUSE_IN_USE(kind->name, baton_object_of(list, kind));
}

void baton_link_waiter(baton_waiter *waiter)
{
    baton_waitlist *list = baton_list_of(waiter);

    if (list->first)
        baton_link_among_waiters(list, waiter);
    else
        baton_link_only_waiter(list, waiter);
}

void baton_unlink_waiter(baton_waiter *waiter)
{
    REQUIRE_INTACT(waiter && waiter->task, "select case", waiter);

    baton_waitlist *list = baton_list_of(waiter);

    if (BATON_CHECKS && !baton_waiter_is_linked(waiter, baton_kind_of(waiter)))
        baton_refuse_list(list, baton_kind_of(waiter));
    BATON_RING_REMOVE(list->first, waiter, link);
}

/* ---- A wait whose outcome is known beforehand ---- */

static baton_status attempt_foregone(baton_waitlist *list, void *status, baton_task *task)
{
    (void)list, (void)task;
    return (baton_status)(uintptr_t)status;
}

const baton_wait_kind baton_foregone_kind = {.attempt = attempt_foregone};
const baton_waitlist baton_foregone_list;
