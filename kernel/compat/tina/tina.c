#include <tina.h>

#include "../../base/check.h"

#define UNNAMED "<no name>"

/* It lies at the top of the buffer, where an overrun of the stack below doesn't reach it. */
typedef struct fiber {
    baton_coro native;
    tina coro;
} fiber;

const tina TINA_EMPTY = {.name = UNNAMED};

static void *run_body(void *value)
{
    tina *coro = &((fiber *)baton_coro_self())->coro;

    value = coro->body(coro, value);
    coro->completed = true;
    return value;
}

BATON_KEPT_WHOLE tina *tina_init(void *buffer, size_t size, tina_func *body, void *user_data)
{
    REQUIRE(size >= sizeof(fiber) + _TINA_MAX_ALIGN + BATON_STACK_MIN,
            "gave tina_init() too small a buffer");
    if (!buffer && !(buffer = malloc(size)))
        baton_panic("no memory for the buffer of tina_init()");

    fiber *f = (fiber *)(((uintptr_t)buffer + size - sizeof(fiber)) & -_TINA_MAX_ALIGN);

    f->coro = (tina){body, user_data, UNNAMED, buffer, size, .internal = &f->native};
    baton_coro_init(&f->native, UNNAMED, buffer, (size_t)((char *)f - (char *)buffer));
    baton_coro_prepare(&f->native, run_body);
    return &f->coro;
}

/* Users rename a coroutine by assignment, so the name is passed on at each switch. */
static baton_coro *native(const tina *coro)
{
    REQUIRE(coro->internal, "switched to a TINA_EMPTY that was never swapped from");
    if (coro->body)
        coro->internal->stack.name = coro->name;
    return coro->internal;
}

void *tina_resume(tina *coro, void *value)
{
    return baton_coro_resume(native(coro), value);
}

void *tina_yield(tina *coro, void *value)
{
    REQUIRE_OF(native(coro) == baton_running,
               "yielded on behalf of another coroutine:", coro->name);
    return baton_coro_yield(value);
}

void *tina_swap(tina *from, tina *to, void *value)
{
    if (!from->body)
        from->internal = baton_running;
    REQUIRE_OF(native(from) == baton_running,
               "swapped on behalf of another coroutine:", from->name);
    return baton_coro_transfer(native(to), value);
}
