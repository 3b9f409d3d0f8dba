/* What work queues and their timers share. */
#ifndef BATON_KERNEL_WORK_H
#define BATON_KERNEL_WORK_H

#include "../sched/wait.h"

#include <baton/work.h>

/*
 * A job's seal, which stray bytes don't have. An idle job may be copied, so only that of a waiting
 * one depends on where it lies.
 */
static inline uintptr_t baton_idle_seal(const baton_work *work)
{
    return (uintptr_t)work->function ^ 0xba701d1e;
}

/*
 * The seal of an idle job or timer that looked to be in use as it was initialised. Stale bytes can
 * look so, and their queue may be gone. So only its next use, which names a queue, can tell.
 */
static inline uintptr_t baton_suspect_seal(const baton_work *work)
{
    return ~baton_idle_seal(work);
}

static inline uintptr_t baton_waiting_seal(const baton_work *work)
{
    return (uintptr_t)work ^ 0xba70b0b5;
}

/* For what a queue's own links lead to. */
BATON_NORETURN void baton_refuse_lost(const char *noun, const void *object);

/* Refuses a job that the queue still links, and otherwise clears it of suspicion. */
void baton_work_check_suspect(baton_work *work, const baton_work_queue *queue);

/* Has a worker look at the queue again. */
void baton_work_queue_ring(baton_work_queue *queue);

void baton_timers_submit_due(baton_work_queue *queue);

/* Checks the earliest few. */
void baton_timers_audit(const baton_work_queue *queue);

/* For a queue that has got a worker, or has no timer left. */
void baton_timers_need_no_warning(baton_work_queue *queue);

#endif
