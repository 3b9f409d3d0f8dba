/*
 * Callback timers. What a timer is set to is its ticker, which tasks and handlers share under the
 * mask. The heap follows that: at once in a task, and at the next delivery after a handler.
 */

#include "../sched/hold.h"
#include "work.h"

/* The timers that handlers have changed. Each is here as a job, so it can't also wait to run. */
static baton_work_queue changed;

static void require_intact(const baton_timer *timer)
{
    REQUIRE(timer->queue, "used a timer that was never initialised");
    REQUIRE_INTACT(baton_timer_is_intact(timer), "timer", timer);
}

static baton_ticks due_time(const baton_timer *timer)
{
    baton_irq_state state = baton_port_mask();
    baton_ticks due = timer->ticker.due;

    baton_port_unmask(state);
    return due;
}

/* All but `due`. An assignment could be a call of memcpy, which is too slow for under the mask. */
BATON_HOT void copy_schedule(baton_ticker *to, const baton_ticker *from)
{
    to->catch_up = from->catch_up;
    to->missed = from->missed;
    to->internal.origin = from->internal.origin;
    to->internal.period_us = from->internal.period_us;
    to->internal.next_us = from->internal.next_us;
}

/* ---- Running ---- */

/*
 * Returns false if a handler has changed the timer since the worker took its job. A periodic timer
 * is set again as its callback starts, so periods can't pile up behind it.
 */
static BATON_NOINLINE bool expire(baton_timer *timer)
{
    baton_ticker ticker;
    baton_ticks next = 0;
    baton_irq_state state = baton_port_mask();

    copy_schedule(&ticker, &timer->ticker);
    baton_port_unmask(state);
    if (ticker.internal.period_us) {
        baton_ticker_advance(&ticker);
        next = baton_ticker_deadline(&ticker).ticks;
    }
    state = baton_port_mask();

    bool unchanged = !timer->work.queue && !timer->timeout.at && timer->ticker.due;

    if (unchanged) {
        timer->ticker.missed = ticker.missed;
        timer->ticker.internal.next_us = ticker.internal.next_us;
        timer->ticker.due = next;
    }
    baton_port_unmask(state);
    if (unchanged && next)
        baton_timers_insert(timer, next);
    return unchanged;
}

BATON_FACT(takes, timer, baton_timer_init, 2);
BATON_FACT(calls, baton_timer_run, timer);
static void baton_timer_run(void *argument)
{
    baton_timer *timer = argument;

    baton_callback *function = expire(timer) ? timer->function : NULL;

    /* Until here the timer could still be stopped, and its storage used again. */
    argument = timer->argument;
    baton_release_preemption();
    if (function)
        function(argument);
}

BATON_KEPT_WHOLE void baton_timer_init(baton_timer *timer, baton_work_queue *queue,
                                       baton_callback *function, void *argument)
{
    bool suspect = BATON_CHECKS && baton_timer_is_in_heap(timer);

    REQUIRE(queue && function, "gave a timer no queue or no function");
    timer->timeout.at = 0;
    timer->ticker = (baton_ticker){0};
    timer->queue = queue;
    timer->function = function;
    timer->argument = argument;
    baton_timer_job = baton_timer_run;
    baton_work_init(&timer->work, baton_timer_run, timer);
    if (suspect)
        timer->work.seal = baton_suspect_seal(&timer->work);
}

/* ---- Starting and stopping ---- */

static void follow_handlers(baton_waitlist *unused)
{
    (void)unused;
    for (baton_work *work; (work = BATON_READ_ONCE(changed.first));) {
        baton_timer *timer = BATON_CONTAINER(work, baton_timer, work);

        if (!baton_work_cancel(work) && BATON_CHECKS)
            baton_refuse_lost("timer", timer);
        /* The handler couldn't look into the heap. */
        if (BATON_CHECKS && !timer->timeout.at)
            baton_timers_check_suspect(timer);
        baton_timers_remove(timer);

        baton_ticks due = due_time(timer);

        if (due)
            baton_timers_insert(timer, due);
    }
}

static const baton_wait_kind changed_kind = {.settle = follow_handlers};

static void leave_to_tasks(baton_timer *timer)
{
    baton_work_append(&timer->work, &changed);
    changed.workers.kind = &changed_kind;
    baton_pend(&changed.workers);
}

/* Returns masked, with the timer's job in no queue. */
BATON_HOT baton_irq_state withdraw(baton_timer *timer)
{
    if (BATON_CHECKS && baton_current && timer->work.seal == baton_suspect_seal(&timer->work)) {
        baton_timers_check_suspect(timer);
        baton_work_check_suspect(&timer->work, timer->queue);
    }
    for (;;) {
        baton_work_cancel(&timer->work);

        baton_irq_state state = baton_port_mask();

        if (BATON_LIKELY(!timer->work.queue))
            return state;
        baton_port_unmask(state);
    }
}

BATON_BRACKETED(baton_timer_stop);
bool baton_timer_stop(baton_timer *timer)
{
    require_intact(timer);
    if (!baton_current && !timer->ticker.due)
        return false;

    baton_irq_state state = withdraw(timer);
    bool was_set = timer->ticker.due;

    timer->ticker.due = 0;
    baton_port_unmask(state);
    if (baton_current)
        baton_timers_remove(timer);
    else
        leave_to_tasks(timer);
    return was_set;
}

static void restart(baton_timer *timer, const baton_ticker *ticker, baton_ticks due)
{
    require_intact(timer);
    /* Timers that handlers started earlier go first among those of the same time. */
    baton_deliver_if_task();

    baton_irq_state state = withdraw(timer);

    copy_schedule(&timer->ticker, ticker);
    timer->ticker.due = due;
    baton_port_unmask(state);
    if (baton_current) {
        baton_timers_remove(timer);
        baton_timers_insert(timer, due);
        baton_deliver_if_task();
    } else {
        leave_to_tasks(timer);
    }
}

BATON_BRACKETED(baton_timer_start);
void baton_timer_start(baton_timer *timer, baton_deadline deadline)
{
    static const baton_ticker once;

    restart(timer, &once, baton_at(deadline.ticks).ticks);
}

BATON_BRACKETED(baton_timer_start_periodic);
void baton_timer_start_periodic(baton_timer *timer, baton_ticker ticker)
{
    REQUIRE(ticker.internal.period_us, "gave a timer a ticker that has no period");
    restart(timer, &ticker, baton_ticker_deadline(&ticker).ticks);
}

/* ---- Asking ---- */

baton_ticks baton_timer_due(const baton_timer *timer)
{
    require_intact(timer);
    return due_time(timer);
}

bool baton_timer_is_set(const baton_timer *timer)
{
    return baton_timer_due(timer) != 0;
}

uint32_t baton_timer_missed(const baton_timer *timer)
{
    return timer->ticker.missed;
}
