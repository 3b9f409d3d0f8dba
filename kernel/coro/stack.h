/* Stacks: their canaries and their paint. */
#ifndef BATON_KERNEL_STACK_H
#define BATON_KERNEL_STACK_H

#include <baton/coro.h>

/* The bytes below a canary that the hardware guards, and their alignment. */
#define BATON_GUARD_BYTES (BATON_STACK_GUARD ? BATON_GUARD_SIZE : 0)

/* The interrupt stack, as the outermost coroutine of every handler. */
extern baton_coro baton_irq_root;

/* `overhead` is what the stack must hold before any frame. */
void baton_stack_init(baton_stack *stack, const char *name, void *memory, size_t size,
                      size_t overhead);

/* For builds with checks: writes the canary, and paints the rest if painting is on. */
void baton_stack_refresh(baton_stack *stack);

/*
 * Frames have gaps, in which an overrun can miss the one word that a switch has time to check. This
 * looks at the whole margin, and is for when a stack's owner ends and for the timer interrupt.
 */
bool baton_stack_margin_is_spoiled(const baton_stack *stack);

static inline void baton_stack_check_closely(const baton_coro *running)
{
    baton_stack_check(running);
    if (BATON_CHECKS && running->stack.painted && baton_stack_margin_is_spoiled(&running->stack))
        baton_port_overrun();
}

#endif
