#include "stack.h"

#include "check.h"

#include <baton/stack.h>

#define PAINT ((uintptr_t)0xba70ba70ba70ba70)

baton_coro baton_irq_root;
static bool leave_unpainted;

void baton_stack_init(baton_stack *stack, const char *name, void *memory, size_t size,
                      size_t overhead)
{
    REQUIRE(name, "gave a task or coroutine no name");
    REQUIRE_OF(memory && size >= overhead + BATON_STACK_MIN, "gave too small a stack to", name);
    stack->name = name;
    stack->canary = (uintptr_t *)(((uintptr_t)memory + sizeof(uintptr_t) - 1) & -sizeof(uintptr_t));
    stack->top = (unsigned char *)memory + size;
}

void baton_stack_refresh(const baton_stack *stack, void *end)
{
    if (!BATON_CHECKS)
        return;

    uintptr_t *word = stack->canary;

    *word = (uintptr_t)word;
    word[1] = 0; /* so that old paint is not taken for new */
    if (!leave_unpainted) {
        while (++word < (uintptr_t *)end - 1)
            *word = PAINT;
    }
}

void baton_stack_set_painting(bool on)
{
    leave_unpainted = !on;
}

BATON_ENTRY_POINT void baton_stack_overrun(void)
{
    baton_port_fail(BATON_FAULT_STACK_OVERFLOW, "overran its stack", NULL);
}

baton_stack_use baton_coro_stack_use(const baton_coro *coro)
{
    const uintptr_t *canary = coro->stack.canary, *word = canary + 1;
    uintptr_t top = (uintptr_t)coro->stack.top;
    baton_stack_use use = {.size = top - (uintptr_t)canary};

    if (BATON_CHECKS && canary && *word == PAINT) {
        while (*word == PAINT)
            word++;
        use.peak = top - (uintptr_t)word;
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
