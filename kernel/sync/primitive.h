/* What every primitive builds on: the one way to wait, and its cases for select. */
#ifndef BATON_PRIMITIVE_H
#define BATON_PRIMITIVE_H

#include "../sched/wait.h"

#include <baton/select.h>

static inline baton_case baton_make_case(baton_waitlist *list, const baton_wait_kind *kind,
                                         void *request)
{
    baton_waitlist *marked = (baton_waitlist *)((uintptr_t)list | 1); /* see baton_list_of() */

    return (baton_case){.waiter = {.list = marked, .request = request}, .kind = kind};
}

/* For a call that needs nothing, or can never succeed, and so takes no turn behind waiters. */
static inline baton_case baton_make_foregone_case(baton_status status)
{
    return baton_make_case((baton_waitlist *)&baton_foregone_list, &baton_foregone_kind,
                           (void *)(uintptr_t)status);
}

/* It is a scheduling point all the same. */
BATON_HOT baton_status baton_wait_foregone(baton_status status, baton_deadline deadline)
{
    return baton_wait((baton_waitlist *)&baton_foregone_list, &baton_foregone_kind,
                      (void *)(uintptr_t)status, deadline);
}

extern const baton_wait_kind baton_cond_kind;

#endif
