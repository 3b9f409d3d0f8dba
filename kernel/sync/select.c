/* Select: the same wait as any other, with one waiter for each case. */

#include <baton/select.h>

#include "../base/hooks.h"
#include "../sched/alarm.h"
#include "../task/task.h"
#include "primitive.h"

/* A case is made by value, so it can't point into itself until it has reached its array. */
static void *request_of(baton_case *c)
{
    return c->kind->in_case ? &c->own : c->waiter.request;
}

static void require_idle(const baton_case *c)
{
    REQUIRE_OBJECT(!c->waiter.task,
                   "used something that another select is using, or that was never made: "
                   "select case",
                   c);
}

static baton_status attempt_each(baton_case *cases, size_t count, size_t *chosen)
{
    for (size_t i = 0; i < count; i++) {
        require_idle(&cases[i]); /* again, since other tasks may have run */
        baton_current->waiter.request = &cases[i].waiter; /* for baton_attempt_variant() */

        baton_status status =
            baton_attempt(baton_list_of(&cases[i].waiter), cases[i].kind, request_of(&cases[i]));

        if (status != BATON_WOULD_BLOCK) {
            *chosen = i;
            return status;
        }
    }
    return BATON_WOULD_BLOCK;
}

static void untie_cases(baton_waiter *winner)
{
    baton_task *task = winner->task;

    task->waiter.request = winner; /* which tells the select its case */
    for (baton_waiter *other = winner; (other = other->also) != winner;) {
        baton_unlink_waiter(other);
        baton_pend_if_order_matters(baton_list_of(other));
    }
    for (baton_waiter *each = task->waiter.also; each != &task->waiter; each = each->also)
        each->task = NULL;
}

static const baton_wait_kind select_kind = {baton_attempt_in_vain, baton_serve_in_order,
                                            .parked = BATON_CHECK_CYCLE, .untie = untie_cases,
                                            .no_turns = true};

/* The task parks as for a sleep, and its cases wait beside it. Any timeout has been started. */
static baton_status wait_for_any(baton_case *cases, size_t count, size_t *chosen)
{
    baton_task *self = baton_current;
    baton_waiter *last = &self->waiter;
    baton_waitlist own = {0};

    for (baton_case *c = cases; c != cases + count; c++) {
        last = last->also = &c->waiter;
        last->task = self;
        last->request = request_of(c);
        baton_list_of(last)->kind = c->kind;
        baton_link_waiter(last);
    }
    last->also = &self->waiter;
    self->ties |= BATON_SELECTING;

    baton_status status = baton_switch(baton_park(&own, &select_kind, NULL));

    self->waiter.also = NULL;
    if (self->waiter.request != &self->waiter)
        *chosen = (size_t)(BATON_CONTAINER(self->waiter.request, baton_case, waiter) - cases);
    return status;
}

BATON_FACT(deadline, baton_select, 3);
BATON_BRACKETED(baton_select);
BATON_KEPT_WHOLE baton_status baton_select(baton_case *cases, size_t count, size_t *chosen,
                                           baton_deadline deadline)
{
    bool fleeting = false;
    size_t ignored;

    REQUIRE_TASK(__func__);
    chosen = chosen ? chosen : &ignored;
    *chosen = count;
    REQUIRE(!count || baton_is_memory(cases, count, sizeof *cases),
            "selected on cases that end outside memory");
    for (size_t i = 0; i < count; i++) {
        REQUIRE(cases[i].kind, "selected on a case that was never made");
        require_idle(&cases[i]);
        REQUIRE_INTACT((uintptr_t)cases[i].waiter.list & 1, "select case", &cases[i]);
        fleeting |= cases[i].kind->fleeting;
    }

    baton_status status = BATON_OK;

    if (baton_is_no_wait(deadline)) {
        baton_deliver_if_task();
    } else if (fleeting) {
        baton_require_may_block();
        baton_deliver_if_task();
        status = baton_is_stopping(baton_current) ? BATON_CANCELLED : BATON_OK;
    } else {
        status = baton_checkpoint();
    }

    if (status == BATON_OK)
        status = attempt_each(cases, count, chosen);
    if (status == BATON_WOULD_BLOCK && !baton_is_no_wait(deadline)) {
        if (baton_alarm_start_timeout(deadline))
            return wait_for_any(cases, count, chosen);
        status = BATON_TIMED_OUT;
    }

    /* A fleeting event could have been missed during a scheduling point, so that comes last. */
    if (fleeting && !baton_is_no_wait(deadline))
        baton_checkpoint();
    baton_deliver_if_task();
    return status;
}

baton_case baton_case_task_join(baton_task *task, int *result)
{
    baton_require_joinable(task, __func__);
    return baton_make_case(&task->joiners, &baton_join_kind, result);
}
