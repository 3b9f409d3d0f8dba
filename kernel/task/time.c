#include <baton/time.h>

#include "../sched/wait.h"

/* For a list of the caller's own, on which it waits for nothing. */
static const baton_wait_kind sleep_kind = {baton_attempt_in_vain, baton_serve_in_order,
                                           .no_turns = true};

BATON_FACT(deadline, baton_sleep_until, 0);
BATON_BRACKETED(baton_sleep_until);
BATON_KEPT_WHOLE baton_status baton_sleep_until(baton_deadline deadline)
{
    baton_waitlist own = {0};

    if (baton_is_no_wait(deadline))
        return BATON_OK;

    baton_status status = baton_checkpoint();

    if (status == BATON_OK)
        status = baton_switch(baton_park_until(&own, &sleep_kind, NULL, deadline));
    return status == BATON_CANCELLED ? BATON_CANCELLED : BATON_OK;
}

baton_ticker baton_every_us(uint64_t period_us)
{
    REQUIRE(period_us, "made a ticker with a period of 0");
    /* From the next tick, or the first period would be short by what has gone of this one. */
    return (baton_ticker){.internal = {baton_now() + 1, period_us, .next_us = period_us}};
}

baton_ticker baton_every_ms(uint64_t period_ms)
{
    return baton_every_us(baton_rescale(period_ms, 1, 1000, true));
}

static baton_ticks time_of(const baton_schedule *schedule, uint64_t us)
{
    return baton_add_saturating(schedule->origin, baton_ticks_from_us(us));
}

baton_deadline baton_ticker_deadline(const baton_ticker *ticker)
{
    return baton_at(time_of(&ticker->internal, ticker->internal.next_us));
}

/* By doubling, since dividing would bring in a kilobyte of libgcc. */
static void skip_to(baton_ticker *ticker, uint64_t now_us)
{
    baton_schedule *schedule = &ticker->internal;

    while (schedule->next_us <= now_us) {
        uint64_t span = schedule->period_us, late = now_us - schedule->next_us;
        uint32_t periods = 1;

        for (; span <= late / 2; span *= 2)
            periods *= 2;
        ticker->missed += periods;
        schedule->next_us += span;
    }
}

void baton_ticker_advance(baton_ticker *ticker)
{
    baton_schedule *schedule = &ticker->internal;
    baton_ticks now = baton_now();

    ticker->due = time_of(schedule, schedule->next_us);
    schedule->next_us = baton_add_saturating(schedule->next_us, schedule->period_us);
    if (now < time_of(schedule, schedule->next_us))
        return;
    if (ticker->catch_up) {
        ticker->missed++;
    } else {
        skip_to(ticker, baton_ticks_to_us(now - schedule->origin));
        ticker->due = time_of(schedule, schedule->next_us - schedule->period_us);
    }
}

baton_status baton_ticker_wait(baton_ticker *ticker)
{
    REQUIRE(ticker->internal.period_us, "waited for a ticker that has no period");

    baton_status status = baton_sleep_until(baton_ticker_deadline(ticker));

    if (status == BATON_OK)
        baton_ticker_advance(ticker);
    return status;
}
