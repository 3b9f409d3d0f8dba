/* What every primitive builds on: the one way to wait, and its cases for select. */
#ifndef BATON_PRIMITIVE_H
#define BATON_PRIMITIVE_H

#include "../sched/wait.h"

#include <baton/select.h>

static inline baton_case baton_make_case(baton_waitlist *list, const baton_wait_kind *kind,
                                         void *request)
{
    return (baton_case){.waiter = {.list = list, .request = request}, .kind = kind};
}

#endif
