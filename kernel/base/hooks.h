/* What the rest of the kernel calls to have faults found and reported. */
#ifndef BATON_REPORT_H
#define BATON_REPORT_H

#include <baton/internal/port.h>
#include <baton/mutex.h>

/* Reports what the kernel has found out about `task`, or with NULL about the whole system. */
void baton_report_on(const baton_task *task, baton_fault_kind kind, bool fatal, const char *what);

/* From the timer interrupt. `stalled` says that no scheduling point has come since the last. */
void baton_check_budget(baton_ticks now, bool stalled);

/* From the timer interrupt: looks closely at its own stack and at the one that it interrupted. */
void baton_check_stacks(void);

/* For a caller that has just begun to wait for a mutex. */
void baton_check_mutex_cycle(void);

/* For when no task is ready. */
void baton_check_deadlock(void);

/* The mutex that a task is waiting for, outside a select, or NULL. */
const baton_mutex *baton_awaited_mutex(const baton_task *task);

void baton_crash_save(const baton_fault *fault);

#endif
