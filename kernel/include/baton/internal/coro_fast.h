/* Internal: the inline parts of coro.h. */
#ifndef BATON_INTERNAL_CORO_FAST_H
#define BATON_INTERNAL_CORO_FAST_H

#include <baton/internal/state.h>

BATON_BEGIN_DECLS

BATON_NORETURN void baton_coro_refuse_entry(const struct baton_coro *coro);
BATON_NORETURN void baton_coro_refuse_yield(void);

/* Makes `next` the running coroutine, just before the switch to it. */
BATON_ALWAYS_INLINE void baton_coro_hand_over(struct baton_coro *self, struct baton_coro *next)
{
    baton_stack_check(self);
    baton_running = next;
    baton_stack_guard(next);
}

#ifdef BATON_FAST

BATON_FAST void *baton_coro_resume(struct baton_coro *coro, void *value)
{
    struct baton_coro *self = baton_running;

    coro = (struct baton_coro *)baton_port_opaque(coro);
    if (BATON_CHECKS && BATON_UNLIKELY(!baton_port_is_suspended(coro->contexts) || coro->resumer))
        baton_coro_refuse_entry(coro);
    baton_coro_hand_over(self, coro);
    coro->resumer = self;
    return baton_port_enter_coro(&coro->contexts[1], &coro->contexts[0], value);
}

BATON_FAST void *baton_coro_yield(void *value)
{
    struct baton_coro *self = baton_running, *resumer = self->resumer;

    if (BATON_CHECKS && BATON_UNLIKELY(!resumer))
        baton_coro_refuse_yield();
    baton_coro_hand_over(self, resumer);
    self->resumer = NULL;
    return baton_port_leave_coro(self->contexts, value);
}

BATON_FAST void *baton_coro_transfer(struct baton_coro *to, void *value)
{
    struct baton_coro *self = baton_running;

    to = (struct baton_coro *)baton_port_opaque(to);
    if (BATON_CHECKS && BATON_UNLIKELY(!baton_port_is_suspended(to->contexts)))
        baton_coro_refuse_entry(to);
    baton_coro_hand_over(self, to);
    return baton_port_enter_coro(self->contexts, to->contexts, value);
}

#endif

BATON_END_DECLS

#endif
