/*
 * Preemptible sections, for long computations that have no place for a checkpoint.
 *
 * In a section every instruction of the calling task is a checkpoint: a more urgent task runs as
 * soon as it is ready, and an equal one when the slice is over. Every call works there as anywhere.
 * What the section shares with other tasks needs a mutex or a critical section, on both sides.
 */
#ifndef BATON_PREEMPTIBLE_H
#define BATON_PREEMPTIBLE_H

#include <baton/internal/base.h>

BATON_BEGIN_DECLS

/**
 * Begins a section, which covers any coroutine that the task enters. Sections nest, up to 255 deep,
 * and a task may end in one.
 *
 * Tasks only; a scheduling point, except in a critical section. A cancel doesn't interrupt it.
 */
void baton_preemptible_begin(void);

/** Ends the innermost section. Tasks only. */
void baton_preemptible_end(void);

BATON_END_DECLS

#endif
