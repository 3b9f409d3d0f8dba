/* The one hardware alarm, which serves the tasks' timeouts and the end of the time slice. */
#ifndef BATON_ALARM_H
#define BATON_ALARM_H

#include "../base/timeouts.h"

#include <baton/internal/port.h>
#include <baton/internal/state.h>
#include <baton/time.h>

extern baton_timeout *baton_task_timeouts;
extern baton_ticks baton_alarm_at;

/* With no news, true also shows that the deadline has not passed, without reading the clock. */
static inline bool baton_alarm_rings_before(baton_deadline deadline)
{
    return baton_alarm_at < deadline.ticks && deadline.ticks != BATON_NEVER;
}

static inline void baton_alarm_add_timeout(baton_deadline deadline)
{
    baton_current->entangled = true;
    baton_timeout_insert(&baton_task_timeouts, &baton_current->timeout, deadline.ticks);
}

/* Has the caller's coming wait end at `deadline`. Returns false if that has already passed. */
bool baton_alarm_start_timeout(baton_deadline deadline);

/*
 * Has `patrol` called, masked, whenever the alarm is set, and so at each of its interrupts. It
 * returns the time to set, which may be earlier than the one that it is given.
 */
void baton_alarm_set_patrol(baton_ticks (*patrol)(baton_ticks alarm));

/* Slices run from the first spawn, except while the CPU is idle. Starting needs a delivery. */
void baton_alarm_start_slices(void);
void baton_alarm_stop_slices(void);

#endif
