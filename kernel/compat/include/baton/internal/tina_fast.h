/* Internal: the inline parts of tina.h. */
#ifndef BATON_INTERNAL_TINA_FAST_H
#define BATON_INTERNAL_TINA_FAST_H

BATON_BEGIN_DECLS

BATON_NORETURN void baton_tina_refuse_empty(void);
BATON_NORETURN void baton_tina_refuse_yield(const tina *coro);
BATON_NORETURN void baton_tina_refuse_swap(const tina *coro);

/* Users rename a coroutine by assignment, so the name is passed on whenever it is entered. */
BATON_ALWAYS_INLINE baton_coro *baton_tina_native(const tina *coro)
{
    baton_coro *native = coro->internal;

    if (BATON_LIKELY(coro->body))
        native->stack.name = coro->name;
    else if (BATON_CHECKS && !native)
        baton_tina_refuse_empty();
    return native;
}

#ifdef BATON_FAST

BATON_FAST void *tina_resume(tina *coro, void *value)
{
    return baton_coro_resume(baton_tina_native(coro), value);
}

BATON_FAST void *tina_yield(tina *coro, void *value)
{
    if (BATON_CHECKS && BATON_UNLIKELY(coro->internal != baton_running))
        baton_tina_refuse_yield(coro);
    return baton_coro_yield(value);
}

BATON_FAST void *tina_swap(tina *from, tina *to, void *value)
{
    if (!from->body)
        from->internal = baton_running;
    if (BATON_CHECKS && BATON_UNLIKELY(from->internal != baton_running))
        baton_tina_refuse_swap(from);
    return baton_coro_transfer(baton_tina_native(to), value);
}

#endif

BATON_END_DECLS

#endif
