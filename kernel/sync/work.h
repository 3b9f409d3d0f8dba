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

/* baton_work_submit(), but it tells no worker. */
bool baton_work_append(baton_work *work, baton_work_queue *queue);

/* The function of every timer's job, once there is a timer. It is called with preemption held. */
extern baton_callback *baton_timer_job;

/* Has a worker look at the queue again. Needs a delivery. */
void baton_work_queue_ring(baton_work_queue *queue);

/* ---- Workers ---- */

/* A job may free itself, so only its worker can say that it is running. This is on its stack. */
typedef struct baton_worker {
    struct baton_worker *next;
    baton_task *task;
    const baton_work *job; /* only to be compared; NULL between jobs */
    void *argument;
} baton_worker;

extern baton_worker *baton_workers;

/* All who wait for any job. It is pended whenever one is submitted, is taken back or ends. */
extern baton_waitlist baton_job_waiters;

/* ---- Timers ---- */

static inline bool baton_timer_is_intact(const baton_timer *timer)
{
    return timer->work.argument == timer;
}

/* A time of 0 says that it is not. */
static inline bool baton_timer_is_in_heap(const baton_timer *timer)
{
    return baton_timer_is_intact(timer) && timer->timeout.at;
}

/* Needs a delivery. */
void baton_timers_insert(baton_timer *timer, baton_ticks at);

/* Does nothing to a timer that is not in the heap. */
void baton_timers_remove(baton_timer *timer);

/* Refuses a timer that says that it is not in the heap, but is. */
void baton_timers_check_suspect(const baton_timer *timer);

void baton_timers_submit_due(baton_work_queue *queue);

/* Checks the earliest few. */
void baton_timers_audit(const baton_work_queue *queue);

/* For a queue that has got a worker, or has no timer left. */
void baton_timers_need_no_warning(baton_work_queue *queue);

#endif
