/* The one hardware alarm, which serves the tasks' timeouts and the end of the time slice. */
#ifndef BATON_ALARM_H
#define BATON_ALARM_H

#include "../base/timeouts.h"

#include <baton/internal/port.h>
#include <baton/internal/state.h>

/* The bits of a task's `ties`. They are all clear unless it is waiting. */
enum {
    BATON_TIMED = 1,     /* its timeout counts */
    BATON_IN_HEAP = 2,   /* and is in baton_task_timeouts, not among the recent ones */
    BATON_SELECTING = 4, /* it is on other lists too */
};

extern baton_timeout *baton_task_timeouts, *baton_recent_timeouts;
extern baton_stored_ticks baton_alarm_at;

/* Has the caller's coming wait end at `deadline`. Returns false if that has already passed. */
bool baton_alarm_start_timeout(baton_deadline deadline);

/* Takes a timeout from among the recent ones, and if it counts, puts it in the heap. */
void baton_alarm_retire(baton_timeout *timeout);

/* Has the alarm set afresh, so that a warning that a task has just made is sent. Needs a delivery.
 */
void baton_alarm_refresh(void);

/*
 * Has `patrol` called, masked, whenever the alarm is set, and so at each of its interrupts. It
 * returns the time to set, which may be earlier than the one that it is given.
 */
void baton_alarm_set_patrol(baton_ticks (*patrol)(baton_ticks alarm));

/*
 * Slices run from the first spawn, except while the CPU is idle. Starting needs a delivery.
 * Stopping leaves the alarm to ring at `until`, if no timeout is due sooner.
 */
void baton_alarm_start_slices(void);
void baton_alarm_stop_slices(baton_ticks until);

#endif
