#include "programs.h"

#include <baton/baton.h>
#include <baton/host.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool replaying;
unsigned step;

static const char *command;
static uint64_t seed, state;

unsigned below(unsigned limit)
{
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(state >> 33) % limit;
}

void compare(const char *what, int64_t kernel, int64_t expected)
{
    if (kernel != expected) {
        fprintf(stderr, "step %u: %s is %" PRId64 ", and in the model %" PRId64 "\n", step, what,
                kernel, expected);
        fprintf(stderr, "to see the calls, run: %s replay %" PRIu64 "\n", command, seed);
        exit(EXIT_FAILURE);
    }
}

void run_programs(int argc, char **argv, void (*run_program)(void))
{
    command = argv[0];
    replaying = argc == 3 && strcmp(argv[1], "replay") == 0;

    uint64_t wanted = replaying || argc < 2 ? replaying : strtoull(argv[1], NULL, 10);
    uint64_t first_seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 1, operations = 0;
    baton_ticks slice = baton_ticks_from_ms(BATON_SLICE_MS);

    if (!wanted) {
        fprintf(stderr, "usage: %s OPERATIONS [FIRST_SEED], or replay SEED\n", command);
        exit(2);
    }
    baton_host_set_ticks_per_reading(0);
    baton_budget_set_ms(0);
    baton_task_set_priority(baton_task_self(), BATON_PRIORITY_HIGHEST);
    for (seed = first_seed; operations < wanted; seed++) {
        /* Idling starts a new slice, and on the grid of deadlines a replay is the same. */
        baton_sleep_until(baton_at((baton_now() / slice + 1) * slice));
        state = seed * 0x9e3779b97f4a7c15u;
        step = 0;
        run_program();
        operations += step;
    }
    printf("%" PRIu64 " operations agree, in %" PRIu64 " programs\n", operations,
           seed - first_seed);
}
