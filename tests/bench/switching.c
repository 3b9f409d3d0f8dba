/* Workloads that only switch. The value that coroutines pass is the count of laps. */

#include "bench.h"

#include <tina.h>

BATON_CORO_DEFINE(partner, 512);
BATON_TASK_DEFINE(brief, 1024);

static void *count_by_yield(void *value)
{
    for (;;)
        value = baton_coro_yield((char *)value + 1);
    return NULL;
}

void coro_roundtrip(unsigned laps)
{
    void *count = NULL;

    baton_coro_prepare(&partner, count_by_yield);
    while ((uintptr_t)count != laps)
        count = baton_coro_resume(&partner, count);
}

static void *count_by_transfer(void *caller)
{
    for (void *value = NULL;;)
        value = baton_coro_transfer(caller, (char *)value + 1);
    return NULL;
}

void coro_swap(unsigned laps)
{
    void *count = baton_coro_self();

    baton_coro_prepare(&partner, count_by_transfer);
    do
        count = baton_coro_transfer(&partner, count);
    while ((uintptr_t)count != laps);
}

static void *count_by_tina(tina *self, void *value)
{
    for (;;)
        value = tina_yield(self, (char *)value + 1);
    return NULL;
}

void tina_roundtrip(unsigned laps)
{
    static char buffer[1024];
    tina *fiber = tina_init(buffer, sizeof buffer, count_by_tina, NULL);
    void *count = NULL;

    while ((uintptr_t)count != laps)
        count = tina_resume(fiber, count);
}

/* The baseline, in conventional.S. It checks nothing, and has no notion of a resumer. */
void *conventional_switch(void *value, void **from, void **to);
void conventional_prepare(void **context, void *stack_top, void (*entry)(void *));

static void *main_context, *partner_context;

static void count_conventionally(void *value)
{
    for (;;)
        value = conventional_switch((char *)value + 1, &partner_context, &main_context);
}

void conventional_roundtrip(unsigned laps)
{
    static _Alignas(16) char stack[512];
    void *count = NULL;

    conventional_prepare(&partner_context, stack + sizeof stack, count_conventionally);
    while ((uintptr_t)count != laps)
        count = conventional_switch(count, &main_context, &partner_context);
}

static unsigned laps_done;

static int yield_laps(void *laps)
{
    for (uintptr_t left = (uintptr_t)laps; left; left--)
        baton_yield();
    laps_done += (uintptr_t)laps;
    return 0;
}

static __attribute__((noinline)) void yield_in_helper(void)
{
    baton_yield();
}

static int yield_laps_nested(void *laps)
{
    for (uintptr_t left = (uintptr_t)laps; left; left--)
        yield_in_helper();
    laps_done += (uintptr_t)laps;
    return 0;
}

static void run_ring(baton_task_entry *entry, unsigned tasks, unsigned laps)
{
    laps_done = 0;
    for (unsigned i = 1; i < tasks; i++)
        start_helper(entry, laps, BATON_PRIORITY_NORMAL);
    entry((void *)laps);
    /* Had the yields not switched, the others would now have all their laps to run. */
    baton_yield();
    VERIFY(laps_done == tasks * laps);
    finish_helpers(false);
}

void yield_2(unsigned laps)
{
    run_ring(yield_laps, 2, laps);
}

void yield_64(unsigned laps)
{
    run_ring(yield_laps, 64, laps);
}

void yield_nested(unsigned laps)
{
    run_ring(yield_laps_nested, 2, laps);
}

static int echo(void *argument)
{
    return (int)(uintptr_t)argument;
}

void spawn_join(unsigned laps)
{
    for (; laps; laps--) {
        int result;

        baton_task_spawn(&brief, echo, (void *)laps, BATON_PRIORITY_NORMAL);
        VERIFY(baton_task_join(&brief, &result, BATON_FOREVER) == BATON_OK);
        VERIFY(result == (int)laps);
    }
}
