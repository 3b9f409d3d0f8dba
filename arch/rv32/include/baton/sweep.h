/*
 * Interrupt sweeps: a test that runs a piece of firmware again and again, with an interrupt one
 * instruction later each time, until every instruction boundary has had it.
 *
 * It needs QEMU's virt machine with counted time, and uses that machine's real-time clock.
 */
#ifndef BATON_SWEEP_H
#define BATON_SWEEP_H

#include <baton/time.h>

BATON_BEGIN_DECLS

/** What to sweep. Each function gets `argument`, and all but `handler` run in the calling task. */
typedef struct baton_sweep {
    /** Puts everything in the same state before each try. May block, and may be NULL. */
    void (*prepare)(void *argument);
    /** The code under test, with whatever tasks it switches to. May block. */
    void (*run)(void *argument);
    /**
     * Runs once in each try, as an interrupt handler. If it is NULL, the kernel's own timer
     * interrupt is swept instead: see baton_sweep_deadline().
     */
    void (*handler)(void *argument);
    /** Says whether the try went well, once `run` and the interrupt are both over. May block. */
    bool (*check)(void *argument);
    void *argument;
    /** The sweep ends when `run` has returned, or the CPU has slept this long, undisturbed. */
    uint32_t sleep_ns;
} baton_sweep;

typedef enum baton_sweep_outcome {
    BATON_SWEEP_PASSED,       /**< Every boundary had the interrupt, and every check passed. */
    BATON_SWEEP_CHECK_FAILED, /**< The sweep stopped at the first check that failed. */
    BATON_SWEEP_SKIPPED,      /**< A boundary was missed: tries differ, or time is not counted. */
    BATON_SWEEP_NO_INTERRUPT, /**< The interrupt did not come when it was due. */
} baton_sweep_outcome;

typedef struct baton_sweep_result {
    baton_sweep_outcome outcome;
    uint32_t boundaries; /**< The boundaries within `run` at which the interrupt was taken. */
    uint32_t masked;     /**< The stretches that put it off, by a mask or another handler. */
    uintptr_t pc;        /**< The instruction before which it was taken in the last try. */
} baton_sweep_result;

/**
 * Carries out the sweep. Other tasks must be blocked between tries, and other devices quiet.
 *
 * One task at a time; may block.
 */
baton_sweep_result baton_sweep_run(const baton_sweep *sweep);

/**
 * In a sweep with no handler, the deadline that moves across `run`. `prepare` must have a task wait
 * for it, within 20,000 instructions, and `run` must neither idle nor set an earlier one.
 */
baton_deadline baton_sweep_deadline(void);

BATON_END_DECLS

#endif
