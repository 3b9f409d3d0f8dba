/* The worst single start, stop or expiry of a timeout, over several orders of each. */

#include "bench.h"

#include <stdlib.h>

#define ORDERS 4
#define EXPIRIES 20

static baton_sem *sems;
static baton_ticks origin;
static unsigned count, start_order;
static uint32_t began, worst;

/* A permutation of 0 to `count` - 1: rising, falling, scattered, or the even ones first. */
static unsigned nth(unsigned order, unsigned i)
{
    unsigned places[ORDERS] = {i, count - 1 - i, i * 7919 % count, 2 * i % count + 2 * i / count};

    return places[order];
}

static void record(void)
{
    uint32_t cost = instructions() - began;

    worst = cost > worst ? cost : worst;
}

static baton_ticks due(unsigned rank)
{
    return origin + rank * baton_ticks_from_ms(1);
}

static int wait_in_turn(void *index)
{
    unsigned rank = nth(start_order, (uintptr_t)index);
    baton_deadline deadline = baton_at(due(rank));

    began = instructions();
    if (baton_sem_take(&sems[rank], deadline) == BATON_TIMED_OUT)
        record();
    return 0;
}

static void start_all(void)
{
    baton_sleep_ms(1); /* which starts a new time slice */
    origin = baton_after_ms(40).ticks;
    for (unsigned i = 0; i < count; i++) {
        start_helper(wait_in_turn, i, BATON_PRIORITY_HIGH);
        baton_yield();
        record();
    }
}

/* The CPU is kept busy, since idling would tidy up. Each is timed until its task runs. */
static void let_some_expire(void)
{
    for (unsigned rank = 0; rank < EXPIRIES; rank++) {
        while (baton_now() + baton_ticks_from_us(100) < due(rank)) {
            for (volatile int i = 0; i < 1000; i++)
                continue;
            baton_checkpoint();
        }
        while (baton_now() <= due(rank))
            continue;
        began = instructions();
        baton_checkpoint();
    }
}

static void stop_all(unsigned order)
{
    for (unsigned i = 0; i < count; i++) {
        baton_sem *sem = &sems[nth(order, i)];

        began = instructions();
        baton_sem_give(sem);
        record();
        baton_yield();
        baton_sem_take(sem, BATON_NO_WAIT);
    }
    finish_helpers(false);
}

uint32_t worst_timer_operation(unsigned sleepers)
{
    sems = calloc(sleepers, sizeof *sems);
    count = sleepers;
    worst = 0;
    for (start_order = 0; start_order < ORDERS; start_order++) {
        for (unsigned stop_order = 0; stop_order < ORDERS; stop_order++) {
            start_all();
            if (stop_order == 0)
                let_some_expire();
            stop_all(stop_order);
        }
    }
    free(sems);
    return worst;
}
