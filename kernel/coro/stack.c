#include "stack.h"

#include "../base/check.h"
#include "../base/hooks.h"

#include <baton/stack.h>

#define MARGIN_WORDS (32 / sizeof(uintptr_t))
#define PAINT ((uintptr_t)0xba70ba70ba70ba70)

BATON_SHELTERED baton_coro baton_irq_root;
static bool leave_unpainted;

void baton_irq_root_describe(void)
{
    baton_extent extent = baton_port_irq_stack();
    baton_stack *stack = &baton_irq_root.stack;

    stack->name = "interrupts";
    stack->canary = extent.bottom;
    stack->top = extent.top;
    if (BATON_CHECKS)
        stack->seal = baton_stack_seal(stack);
}

void baton_stack_init(baton_stack *stack, const char *name, void *memory, size_t size,
                      size_t overhead)
{
    uintptr_t align = BATON_STACK_GUARD ? BATON_GUARD_BYTES : sizeof(uintptr_t);

    REQUIRE(name, "gave a task or coroutine no name");
    REQUIRE_OF(memory && size >= overhead + 2 * BATON_GUARD_BYTES + BATON_STACK_MIN,
               "gave too small a stack to", name);
    REQUIRE_OF(baton_is_memory(memory, size, 1), "gave a stack that ends outside memory to", name);
    stack->name = name;
    stack->canary = (uintptr_t *)((((uintptr_t)memory + align - 1) & -align) + BATON_GUARD_BYTES);
    stack->top = (unsigned char *)memory + size;
    if (BATON_CHECKS) {
        stack->labelled = (uintptr_t)stack < (uintptr_t)memory;
        stack->seal = baton_stack_seal(stack);
    }
}

static BATON_NOINLINE void *paint(baton_stack *stack, void *top)
{
    uintptr_t *word = stack->canary, *last = (uintptr_t *)top - 1;

    if (BATON_CHECKS && *word == (uintptr_t)word)
        baton_check_stack_is_free(stack);
    *word = (uintptr_t)word;
    while (++word < last)
        *word = PAINT;
    return top;
}

void *baton_stack_refresh(baton_stack *stack)
{
    void *top = stack->top;
    bool painted = stack->painted = !leave_unpainted;

    if (BATON_UNLIKELY(stack->labelled))
        *(baton_stack *)(top = baton_stack_label(stack)) = *stack;
    if (painted)
        return paint(stack, top);
    *stack->canary = (uintptr_t)stack->canary;
    return top;
}

bool baton_stack_margin_is_spoiled(const baton_stack *stack)
{
    const uintptr_t *canary = stack->canary;

    if (stack->painted) {
        const uintptr_t *word = canary + (MARGIN_WORDS >> stack->labelled) - 1;

        do {
            if (*word != PAINT)
                return true;
        } while (--word != canary);
    }
    return (*canary ^ (uintptr_t)canary) > 1;
}

void baton_stack_set_painting(bool on)
{
    leave_unpainted = !on;
}

baton_stack_use baton_coro_stack_use(const baton_coro *coro)
{
    if (!BATON_CHECKS)
        baton_irq_root_describe();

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
