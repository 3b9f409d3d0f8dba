#include "stack.h"

#include "../base/check.h"

#include <baton/stack.h>

#define MARGIN_WORDS (32 / sizeof(uintptr_t))
#define PAINT ((uintptr_t)0xba70ba70ba70ba70)

baton_coro baton_irq_root;
static bool leave_unpainted;

void baton_stack_init(baton_stack *stack, const char *name, void *memory, size_t size,
                      size_t overhead)
{
    uintptr_t align = BATON_STACK_GUARD ? BATON_GUARD_BYTES : sizeof(uintptr_t);

    REQUIRE(name, "gave a task or coroutine no name");
    REQUIRE_OF(memory && size >= overhead + 2 * BATON_GUARD_BYTES + BATON_STACK_MIN,
               "gave too small a stack to", name);
    stack->name = name;
    stack->canary = (uintptr_t *)((((uintptr_t)memory + align - 1) & -align) + BATON_GUARD_BYTES);
    stack->top = (unsigned char *)memory + size;
}

void baton_stack_refresh(baton_stack *stack)
{
    uintptr_t *word = stack->canary, *last = (uintptr_t *)stack->top - 1;

    *word = (uintptr_t)word;
    stack->painted = !leave_unpainted;
    if (stack->painted) {
        while (++word < last)
            *word = PAINT;
    }
}

bool baton_stack_margin_is_spoiled(const baton_stack *stack)
{
    for (size_t i = 1; stack->painted && i < MARGIN_WORDS; i++) {
        if (stack->canary[i] != PAINT)
            return true;
    }
    return *stack->canary != (uintptr_t)stack->canary;
}

void baton_stack_set_painting(bool on)
{
    leave_unpainted = !on;
}

baton_stack_use baton_coro_stack_use(const baton_coro *coro)
{
    const uintptr_t *canary = coro->stack.canary, *word = canary + 1;
    uintptr_t top = (uintptr_t)coro->stack.top;
    baton_stack_use use = {.size = top - (uintptr_t)canary};

    if (BATON_CHECKS && coro->stack.painted) {
        while (*word == PAINT)
            word++;
        use.peak = baton_stack_margin_is_spoiled(&coro->stack) ? use.size : top - (uintptr_t)word;
    }
    return use;
}

baton_stack_use baton_task_stack_use(const baton_task *task)
{
    return baton_coro_stack_use(&task->root);
}

baton_stack_use baton_irq_stack_use(void)
{
    return baton_coro_stack_use(&baton_irq_root);
}
