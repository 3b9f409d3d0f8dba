/*
 * Work queues and callback timers: many small jobs that share the stack of one task.
 *
 * A queue has no task of its own. Spawn one, or several, with baton_work_queue_run as the entry and
 * the queue as the argument. A job may block, which holds up the jobs behind it.
 */
#ifndef BATON_WORK_H
#define BATON_WORK_H

#include <baton/internal/types.h>
#include <baton/time.h>

BATON_BEGIN_DECLS

/** A zeroed work queue is empty. */
typedef struct baton_work_queue baton_work_queue;
typedef struct baton_work baton_work;
typedef struct baton_timer baton_timer;
typedef void baton_callback(void *argument);

/** A task's entry: runs the jobs and timers of `queue` until the task is cancelled. Returns 0. */
int baton_work_queue_run(void *queue);

void baton_work_init(baton_work *work, baton_callback *function, void *argument);

/**
 * Has the job run once, after those already submitted. Returns false, and does nothing, if it is
 * already waiting to. A running job may be submitted again, or freed.
 *
 * Callable anywhere; never switches.
 */
bool baton_work_submit(baton_work *work, baton_work_queue *queue);

/** Takes back a job that has not started, and says whether there was one. Callable anywhere. */
bool baton_work_cancel(baton_work *work);

/**
 * Waits until `deadline` for the job to be neither waiting to run nor running. It must not be freed
 * meanwhile, even by itself. A run is known by the job's address, and the caller's own doesn't
 * count.
 *
 * Tasks only; may block.
 */
baton_status baton_work_wait(baton_work *work, baton_deadline deadline);

/**
 * Cancels the job and waits for it as above, taking back whatever is submitted meanwhile. After
 * that it may be freed. Returns what baton_work_cancel() would have.
 *
 * Tasks only; may block, and waits even if the caller is cancelled.
 */
bool baton_work_cancel_and_wait(baton_work *work);

/** Makes a stopped timer, whose callback will run as a job of `queue`. */
void baton_timer_init(baton_timer *timer, baton_work_queue *queue, baton_callback *function,
                      void *argument);

/**
 * Has the callback run once at `deadline`, or at the end of each of the ticker's periods. Either
 * replaces what the timer was set to before. Callable anywhere; never switch.
 */
void baton_timer_start(baton_timer *timer, baton_deadline deadline);
void baton_timer_start_periodic(baton_timer *timer, baton_ticker ticker);

/**
 * After this the callback is not started again, even if it was due. Returns whether it would have
 * been. Callable anywhere; never switches.
 *
 * A timer that a handler has stopped is in use until the next scheduling point, or a task's stop.
 */
bool baton_timer_stop(baton_timer *timer);

/**
 * Stops the timer, and waits for the end of its callback, unless the caller is in that. Any start
 * meanwhile is undone, so after this it may be freed. Returns what baton_timer_stop() would have.
 *
 * Tasks only; may block, and waits even if the caller is cancelled.
 */
bool baton_timer_stop_and_wait(baton_timer *timer);

/**
 * Whether the callback is yet to start, and the time from which it may, or 0 if it is not set. That
 * time has passed if the timer is waiting for a worker. Callable anywhere.
 */
bool baton_timer_is_set(const baton_timer *timer);
baton_ticks baton_timer_due(const baton_timer *timer);

/** The periods that a periodic timer has missed, as a ticker counts them. */
uint32_t baton_timer_missed(const baton_timer *timer);

BATON_END_DECLS

#endif
