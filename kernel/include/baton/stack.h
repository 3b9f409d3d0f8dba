/* How much of each stack has been used. */
#ifndef BATON_STACK_H
#define BATON_STACK_H

#include <baton/coro.h>
#include <baton/task.h>

BATON_BEGIN_DECLS

typedef struct baton_stack_use {
    size_t size; /**< Bytes in all. */
    size_t peak; /**< The most that were ever in use, or 0 if the stack was not painted. */
} baton_stack_use;

/** Each scans the unused part of the stack. Callable anywhere. */
baton_stack_use baton_task_stack_use(const baton_task *task);
baton_stack_use baton_coro_stack_use(const baton_coro *coro);
baton_stack_use baton_irq_stack_use(void);

/**
 * Chooses whether stacks are painted, from now on, when a task is spawned or a coroutine prepared.
 * Painting is what shows the peak; it takes time in proportion to the stack's size. It is on at
 * boot, and a build without checks never paints. The check at each switch works either way.
 */
void baton_stack_set_painting(bool on);

BATON_END_DECLS

#endif
