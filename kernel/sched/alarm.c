/*
 * The alarm is moved earlier at once, but later only when it rings. A timeout that is started and
 * stopped again, as most are, then costs no access to the hardware.
 */

#include "alarm.h"

#include "../base/hooks.h"
#include "../base/timeouts.h"
#include "run_queue.h"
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

static baton_ticks (*patrol)(baton_ticks alarm);

static void set_hardware_alarm(baton_ticks at)
{
    baton_irq_state state = baton_port_mask();

    baton_port_set_alarm(patrol ? patrol(at) : at);
    baton_port_unmask(state);
}

static void set_alarm_for_earliest(void)
{
    const baton_timeout *first = baton_task_timeouts;

    baton_alarm_at = first && first->at < slice_end ? first->at : slice_end;
    set_hardware_alarm(baton_alarm_at);
}

void baton_alarm_set_patrol(baton_ticks (*new_patrol)(baton_ticks alarm))
{
    patrol = new_patrol;
    set_alarm_for_earliest();
}

void baton_alarm_interrupt(void)
{
    baton_ticks next = BATON_NEVER;

    if (BATON_TRACE)
        baton_trace_interrupt(BATON_IRQ_COUNT, true);
    /* A delivery sets the alarm properly. Should none come, it keeps ringing to find out why. */
    if (BATON_CHECKS) {
        baton_ticks now = baton_port_now();

        baton_check_stacks();
        baton_check_budget(now, alarm.next_pending || baton_attention.for_.slice_over);
        next = now + SLICE;
    }
    set_hardware_alarm(next);
    baton_pend(&alarm);
    if (BATON_TRACE)
        baton_trace_interrupt(BATON_IRQ_COUNT, false);
}

static void ring(baton_waitlist *list)
{
    baton_ticks now = baton_port_now();

    /* What a handler gave before now must not lose to a timeout, so other news goes first. */
    if (baton_last_pending) {
        baton_pend(list);
        return;
    }
    for (baton_timeout *first; (first = baton_task_timeouts) && first->at <= now;) {
        baton_trace_cause(first->at);
        baton_end_wait(CONTAINER_OF(first, baton_task, timeout), NULL, BATON_TIMED_OUT);
    }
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
