/*
 * The alarm is moved earlier at once, but later only when it rings. A timeout that is started and
 * stopped again, as most are, then costs no access to the hardware.
 */

#include "alarm.h"

#include "run_queue.h"
#include "timeouts.h"
#include "wait.h"

#include <baton/internal/port.h>

#define SLICE baton_ticks_from_ms(BATON_SLICE_MS)

static void ring(baton_waitlist *list);

static const baton_wait_kind alarm_kind = {.settle = ring};

/* Nothing waits on it: it is how the interrupt gets its place among the news. */
static baton_waitlist alarm = {.kind = &alarm_kind};

baton_timeout *baton_task_timeouts;
baton_ticks baton_alarm_at = BATON_NEVER;
static baton_ticks slice_end = BATON_NEVER; /* 0 if a slice is to start when the alarm rings */

static void set_alarm_for_earliest(void)
{
    const baton_timeout *first = baton_task_timeouts;

    baton_alarm_at = first && first->at < slice_end ? first->at : slice_end;

    baton_irq_state state = baton_port_mask();

    baton_port_set_alarm(baton_alarm_at);
    baton_port_unmask(state);
}

void baton_alarm_interrupt(void)
{
    baton_port_set_alarm(BATON_NEVER);
    baton_pend(&alarm);
}

static void ring(baton_waitlist *list)
{
    baton_ticks now = baton_port_now();

    /* What a handler gave before now must not lose to a timeout, so other news goes first. */
    if (baton_last_pending) {
        baton_pend(list);
        return;
    }
    for (baton_timeout *first; (first = baton_task_timeouts) && first->at <= now;)
        baton_abort_wait(CONTAINER_OF(first, baton_task, timeout), BATON_TIMED_OUT);
    if (slice_end <= now) {
        if (slice_end)
            baton_end_slice();
        slice_end = now + SLICE;
    }
    set_alarm_for_earliest();
}

bool baton_alarm_start_timeout(baton_deadline deadline)
{
    if (deadline.ticks == BATON_NEVER)
        return true;
    if (deadline.ticks <= baton_port_now())
        return false;
    baton_alarm_add_timeout(deadline);
    if (deadline.ticks < baton_alarm_at)
        set_alarm_for_earliest();
    return true;
}

void baton_alarm_start_slices(void)
{
    if (slice_end == BATON_NEVER) {
        slice_end = 0;
        baton_pend(&alarm);
    }
}

void baton_alarm_stop_slices(void)
{
    slice_end = BATON_NEVER;
    set_alarm_for_earliest();
}
