/* How a primitive makes its cases for select. */
#ifndef BATON_CASE_H
#define BATON_CASE_H

#include <baton/internal/wait.h>
#include <baton/select.h>

static inline baton_case baton_make_case(baton_waitlist *list, const baton_wait_kind *kind,
                                         void *request)
{
    return (baton_case){.waiter = {.list = list, .request = request}, .kind = kind};
}

#endif
