/* Condition variables. */
#ifndef BATON_COND_H
#define BATON_COND_H

#include <baton/mutex.h>

BATON_BEGIN_DECLS

/** A zeroed condition variable is ready for use. */
typedef struct baton_cond baton_cond;

/**
 * Unlocks `mutex` and waits for a signal, as one step. `mutex` may be NULL, since no task can run
 * between the caller's test of its condition and this call.
 *
 * Tasks only; may block. The caller owns the mutex again on every status, even if that takes
 * longer than `deadline`.
 */
baton_status baton_cond_wait(baton_cond *cond, baton_mutex *mutex, baton_deadline deadline);

/** Wakes the first waiter, or all. With none it does nothing. Tasks only; never switches. */
void baton_cond_signal(baton_cond *cond);
void baton_cond_broadcast(baton_cond *cond);

BATON_END_DECLS

#endif
