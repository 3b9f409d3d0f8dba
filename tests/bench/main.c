/*
 * The benchmark firmware. It reads a row's name, or "all", and prints `ROW FIGURE` lines. A figure
 * is the difference between 2,000 and 1,000 iterations, so that set-up cancels out.
 */

#include "bench.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define LAPS 1000

static const struct row {
    const char *name;
    workload *run;
    unsigned per_lap; /* how many of the row's iterations one lap holds */
} rows[] = {
    {"coro_roundtrip", coro_roundtrip, 1},
    {"conventional_roundtrip", conventional_roundtrip, 1},
    {"coro_swap", coro_swap, 2},
    {"tina_roundtrip", tina_roundtrip, 1},
    {"yield", yield_2, 2},
    {"yield_64", yield_64, 64},
    {"yield_nested", yield_nested, 2},
    {"sem_pingpong", sem_pingpong, 1},
    {"sem_pingpong_urgent", sem_pingpong_urgent, 1},
    {"queue_pingpong", queue_pingpong, 1},
    {"timed_pingpong", timed_pingpong, 1},
    {"timed_pingpong_1000", timed_pingpong_1000, 1},
    {"timed_pingpong_8", timed_pingpong_8, 8},
    {"sem_uncontended", sem_uncontended, 1},
    {"mutex_uncontended", mutex_uncontended, 1},
    {"queue_uncontended", queue_uncontended, 1},
    {"pool", pool, 1},
    {"spawn_join", spawn_join, 1},
};

static baton_task *helpers;
static unsigned char (*stacks)[512];
static unsigned helper_count;
static char wanted[32];

baton_task *start_helper(baton_task_entry *entry, uintptr_t argument, int priority)
{
    baton_task *helper = &helpers[helper_count];

    baton_task_init(helper, "helper", stacks[helper_count++], sizeof *stacks);
    baton_task_spawn(helper, entry, (void *)argument, priority);
    return helper;
}

void finish_helpers(bool cancel)
{
    for (unsigned i = 0; cancel && i < helper_count; i++)
        baton_task_cancel(&helpers[i]);
    for (unsigned i = 0; i < helper_count; i++) {
        int result = -1;

        VERIFY(baton_task_join(&helpers[i], &result, BATON_FOREVER) == BATON_OK && result == 0);
    }
    helper_count = 0;
}

static int sleep_until_cancelled(void *ms)
{
    return baton_sleep_ms((uintptr_t)ms) != BATON_CANCELLED;
}

void start_sleepers(unsigned count, uint32_t ms)
{
    for (unsigned i = 0; i < count; i++)
        start_helper(sleep_until_cancelled, ms + i * 7919 % ms, BATON_PRIORITY_NORMAL);
    baton_yield();
}

static uint32_t measure(workload *run, unsigned laps)
{
    /* Idling starts a new time slice, so that both runs have theirs end at the same points. */
    baton_sleep_ms(1);

    uint32_t start = instructions();

    run(laps);
    return instructions() - start;
}

static bool is_wanted(const char *name)
{
    return strcmp(wanted, "all") == 0 || strcmp(wanted, name) == 0;
}

static void print_figure(const char *name, uint32_t total, unsigned iterations)
{
    printf("%s %.1f\n", name, (double)total / iterations);
}

int main(void)
{
    VERIFY(scanf("%31s", wanted) == 1);
    helpers = sbrk(HELPERS * sizeof *helpers);
    stacks = sbrk(HELPERS * sizeof *stacks);
    baton_stack_set_painting(false);
    if (strcmp(wanted, "irq_masked_max") == 0) {
        masking_tour();
        return 0;
    }

    for (const struct row *row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
        if (is_wanted(row->name)) {
            uint32_t once = measure(row->run, LAPS);

            print_figure(row->name, measure(row->run, 2 * LAPS) - once, LAPS * row->per_lap);
        }
    }
    if (is_wanted("irq_to_task")) {
        uint32_t once = irq_to_task(LAPS);

        print_figure("irq_to_task", irq_to_task(2 * LAPS) - once, LAPS);
    }
    for (unsigned sleepers = 100; is_wanted("timer_worst") && sleepers <= HELPERS; sleepers *= 10)
        printf("timer_worst_%u %lu\n", sleepers, (unsigned long)worst_timer_operation(sleepers));
    printf("task_bytes %zu\nsem_bytes %zu\nmutex_bytes %zu\nqueue_bytes %zu\n", sizeof(baton_task),
           sizeof(baton_sem), sizeof(baton_mutex), sizeof(baton_queue));
    return 0;
}
