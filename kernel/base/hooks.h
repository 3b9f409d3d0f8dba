/* What any layer may call to have faults found and reported. report/ defines them. */
#ifndef BATON_HOOKS_H
#define BATON_HOOKS_H

#include <baton/internal/port.h>
#include <baton/internal/types.h>

/* Reports what the kernel has found out about `task`, or with NULL about the whole system. */
void baton_report_on(const struct baton_task *task, baton_fault_kind kind, bool fatal,
                     const char *what);

/* From the timer interrupt. `stalled` says that no scheduling point has come since the last. */
void baton_check_budget(baton_ticks now, bool stalled);

/* From the timer interrupt: looks closely at its own stack and at the one that it interrupted. */
void baton_check_stacks(void);

/* For a caller that has just begun to wait for a mutex. */
void baton_check_mutex_cycle(void);

/* For when no task is ready. */
void baton_check_deadlock(void);

#endif
