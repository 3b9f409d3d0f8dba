/* Where the kernel records events. Without tracing, these are nothing. */
#ifndef BATON_KERNEL_TRACE_H
#define BATON_KERNEL_TRACE_H

#include <baton/task.h>

#if BATON_TRACE

void baton_trace_spawn(baton_task *task);
void baton_trace_exit(baton_task *task);
void baton_trace_wake(baton_task *task);

/* Wakes count as caused at `time`, until that is set to 0: a delivery lags behind its cause. */
void baton_trace_cause(baton_ticks time);

/* Called masked, as a list is pended and as it is taken for delivery. */
void baton_trace_pend(baton_waitlist *list);
#define baton_trace_deliver(list) baton_trace_cause((list)->pended_at)

#else

#define baton_trace_spawn(task) ((void)0)
#define baton_trace_exit(task) ((void)0)
#define baton_trace_wake(task) ((void)0)
#define baton_trace_cause(time) ((void)0)
#define baton_trace_pend(list) ((void)0)
#define baton_trace_deliver(list) ((void)0)

#endif
#endif
