/*
 * Internal: all that the kernel asks of an architecture and a board, and what they call in return.
 *
 * The architecture's arch.h adds the context types, BATON_LOCALS, the stack check's BATON_NOTE and
 * BATON_SYMBOL, and these inline functions:
 *
 *   baton_port_enter_coro(from, to, value)   switches, marks `to` as not suspended, passes `value`
 *   baton_port_leave_coro(pair, value)       switches from pair[0] to pair[1], and passes `value`
 *   baton_port_switch_task(from, to)         switches, with thread-local data and FP status; a
 *                                            new task gets `to` as its value
 *   baton_port_end_context()                 says that the next switch is this coroutine's last
 *   baton_port_locals_of(context)            what BATON_LOCALS is while that task runs
 *   baton_port_opaque(pointer)               returns `pointer`; a hint to the compiler
 *   baton_port_is_suspended(context)         whether a coroutine's context can be switched to
 *   baton_port_stack_reaches(address)        whether the stack has grown down to `address`
 *   baton_port_guard(end)                    forbids the BATON_GUARD_SIZE bytes before `end`
 *   baton_port_mask(), baton_port_unmask(s)  mask interrupts; restore the state before
 */
#ifndef BATON_INTERNAL_PORT_H
#define BATON_INTERNAL_PORT_H

#include <baton/board.h>
#include <baton/fault.h>
#include <baton/internal/arch.h>
#include <baton/internal/ticks.h>

BATON_BEGIN_DECLS

/* ---- From the architecture ---- */

/* `entry` gets the value of the first switch, and what it returns goes to baton_coro_finish(). */
void baton_port_make_context(baton_context *context, void *bottom, void *top,
                             void *(*entry)(void *value));

/*
 * Also gives the task fresh thread-local data, which takes up to baton_port_task_overhead(). What
 * `entry` returns goes to baton_task_exit().
 */
void baton_port_make_task_context(baton_task_context *context, void *bottom, void *top,
                                  int (*entry)(void *value));
size_t baton_port_task_overhead(void);

/* Gives a task that has not yet run the caller's rounding mode and floating-point flags. */
void baton_port_pass_on_float_state(baton_task_context *context);

/* Leaves boot for the first task, with interrupts on. */
BATON_NORETURN void baton_port_start(baton_task_context *first);

/* Leaves an ended task for `next`, which gets its own context as the value. */
BATON_NORETURN void baton_port_end_task(baton_task_context *next);

/* Runs any constructors that have not run, and main, and exits. It has a result so as to be a tail
 * call. */
int baton_port_run_program(void);

/* Masks interrupts, leaves the caller's stack, and calls baton_report_fatal(). */
BATON_NORETURN void baton_port_fail(baton_fault_kind kind, const char *what, const char *name);

/* Calls `function` masked, on the stack that is kept for reports. */
void baton_port_call_on_report_stack(void (*function)(void *), void *argument);

/* Guards the interrupt stack, whose canary is given. Returns false if guards don't work here. */
bool baton_port_start_guards(void *irq_canary);

/* ---- From the timer and the interrupt controllers; board.h has the rest of a board ---- */

#define BATON_NEVER UINT64_MAX

/* ticks.h declares baton_port_now(). */

/* Has baton_alarm_interrupt() called at `at`, which may be past or BATON_NEVER. Called masked. */
void baton_port_set_alarm(uint64_t at);

/* A request that comes while its source is disabled must be kept. */
void baton_port_enable_device_irq(unsigned source, bool enabled);
void baton_port_enable_software_irq(bool enabled);
void baton_port_raise_software_irq(void);

/* ---- From the kernel ---- */

/* Called once, as a handler would be, when memory is ready. */
BATON_NORETURN void baton_boot(void *irq_stack_bottom, void *irq_stack_top);

BATON_NORETURN void baton_coro_finish(void *result);

/* Only a byte gets out, and a failure such as 256 must not come out as success. */
BATON_ALWAYS_INLINE uint8_t baton_exit_status(int status)
{
    return status && !(uint8_t)status ? UINT8_MAX : (uint8_t)status;
}

/*
 * Sends all buffered output by polling, and says whether it ended in mid-line. Called masked. It is
 * NULL until the console is first used, so that firmware that prints nothing doesn't link it.
 */
extern bool (*baton_console_drain)(void);

/* Masks interrupts for good, and drains the console if it was ever used. */
void baton_finish_output(void);

typedef struct baton_irq_slot {
    void (*handler)(void *argument);
    void *argument;
} baton_irq_slot;

extern baton_irq_slot baton_irq_slots[BATON_IRQ_COUNT];

/* Before either of these, the architecture sets baton_attention.for_.news. */
void baton_alarm_interrupt(void);

/* Called at both ends of a handler, if tracing. The timer is source BATON_IRQ_COUNT. */
void baton_trace_interrupt(unsigned source, bool entering);

BATON_ALWAYS_INLINE void baton_irq_dispatch(unsigned source)
{
    if (BATON_TRACE)
        baton_trace_interrupt(source, true);
    baton_irq_slots[source].handler(baton_irq_slots[source].argument);
    if (BATON_TRACE)
        baton_trace_interrupt(source, false);
}

/* The machine at the moment of a fault. */
typedef struct baton_machine_state {
    const baton_locals *locals; /* of whatever was running; it may be any address */
    uintptr_t pc, sp;
    uintptr_t address;          /* what a trap was about */
    uintptr_t trap;             /* the architecture's number for it */
    const uintptr_t *registers; /* or NULL */
    const char *register_names; /* separated by spaces, one for each register */
} baton_machine_state;

/* From the architecture, in a handler: the locals, pc and sp of what it has interrupted. */
baton_machine_state baton_port_interrupted(void);

BATON_NORETURN void baton_report_fatal(baton_fault_kind kind, const char *what, const char *name,
                                       const baton_machine_state *machine);

BATON_END_DECLS

#endif
