/* Stacks: their canaries and their paint. */
#ifndef BATON_KERNEL_STACK_H
#define BATON_KERNEL_STACK_H

#include <baton/coro.h>

/* The interrupt stack, as the outermost coroutine of every handler. */
extern baton_coro baton_irq_root;

/* Makes `root` the running coroutine of a task or of the handlers. */
static inline void baton_enter_root(baton_coro *root)
{
    /* Never called: any body marks a coroutine as not finished. */
    root->body = (void *(*)(void *))root;
    baton_running = root;
}

/* `overhead` is what the stack must hold before any frame. */
void baton_stack_init(baton_stack *stack, const char *name, void *memory, size_t size,
                      size_t overhead);

/* Writes the canary, and paints from there to `end` if painting is on. */
void baton_stack_refresh(const baton_stack *stack, void *end);

#endif
