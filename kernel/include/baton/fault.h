/* Faults: what the kernel reports when a program has a bug. */
#ifndef BATON_FAULT_H
#define BATON_FAULT_H

#include <baton/internal/base.h>

BATON_BEGIN_DECLS

/** The exit status after a fatal report, the same as that of an aborted process. */
#define BATON_FAULT_STATUS 134

typedef enum baton_fault_kind {
    BATON_FAULT_PANIC = 1,      /**< baton_panic(), abort() or a failed assert(). */
    BATON_FAULT_MISUSE,         /**< A call that its contract forbids. */
    BATON_FAULT_TRAP,           /**< The CPU refused an instruction or an access. */
    BATON_FAULT_STACK_OVERFLOW, /**< Of a task, a coroutine or the interrupt stack. */
} baton_fault_kind;

/** Stops the system with a report that gives `message`. Callable anywhere. */
BATON_NORETURN void baton_panic(const char *message);

/** Sends what has been printed, and resets the machine. Callable anywhere. */
BATON_NORETURN void baton_reset(void);

BATON_END_DECLS

#endif
