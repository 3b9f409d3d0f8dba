/* Counting semaphores. */
#ifndef BATON_SEM_H
#define BATON_SEM_H

#include <baton/internal/types.h>
#include <baton/time.h>

#include <limits.h>

BATON_BEGIN_DECLS

/** A zeroed semaphore has no permits and no limit. */
typedef struct baton_sem baton_sem;

#define BATON_SEM_UNLIMITED UINT_MAX

/** Defines the semaphore `name`. Use it at file scope. */
#define BATON_SEM_DEFINE(name, permits, limit)                                                     \
    baton_sem name;                                                                                \
    BATON_SET_UP(name, baton_sem_init(&(name), permits, limit))

/** Starts with `permits`, and holds at most `limit`, which is at least 1. */
void baton_sem_init(baton_sem *sem, unsigned permits, unsigned limit);

/**
 * Takes one permit, waiting until `deadline` if there is none.
 *
 * May block; handlers may use BATON_NO_WAIT. On any status but BATON_OK no permit was taken.
 */
baton_status baton_sem_take(baton_sem *sem, baton_deadline deadline);

/**
 * Gives one permit, to the first waiter if there is one. Returns BATON_FULL at the limit.
 *
 * Callable anywhere; never switches. A handler's permit reaches the waiter at the next scheduling
 * point, and counts towards the limit until then.
 */
baton_status baton_sem_give(baton_sem *sem);

/** The permits that it holds. Callable anywhere. */
unsigned baton_sem_count(const baton_sem *sem);

BATON_END_DECLS

#include <baton/internal/sem_fast.h>

#endif
