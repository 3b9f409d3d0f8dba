#include "scene.h"

#include "registers.h"

#include <stdio.h>
#include <stdlib.h>

#define ACTORS 3

/* A try that takes longer was rescued by a later interrupt, such as the end of the time slice. */
#define LONGEST_TRY_US 500

static struct actor {
    baton_task task;
    void (*part)(void);
    unsigned char stack[TEST_STACK];
} actors[ACTORS];

static const scene *playing;
static int actor_count, finished_count, handler_calls;
static unsigned wins[2];
static bool try_failed;
static baton_ticks try_start;

void check_equal(int line, const char *what, int actual, int expected)
{
    if (actual != expected) {
        try_failed = true;
        test_expect_equal(line, what, actual, expected);
    }
}

void won(bool first)
{
    wins[first]++;
}

int unfinished(void)
{
    return actor_count - finished_count;
}

static void play(void (*part)(void), uint32_t seed)
{
#ifdef HAS_FCSR
    uint32_t fcsr = seed >> 8 & 0x1f;

    swap_fcsr(fcsr);
#endif
    int changed_register = call_with_patterns(part, seed);

    CHECK_EQ(changed_register, 0);
#ifdef HAS_FCSR
    CHECK_EQ(swap_fcsr(0), fcsr);
#endif
}

static int act(void *argument)
{
    struct actor *actor = argument;

    play(actor->part, 0x100 * (actor - actors + 2));
    finished_count++;
    return actor - actors + 1;
}

baton_task *cast(void (*part)(void), int priority)
{
    struct actor *actor = &actors[actor_count++];

    actor->part = part;
    baton_task_init(&actor->task, "actor", actor->stack, sizeof actor->stack);
    baton_task_spawn(&actor->task, act, actor, priority);
    return &actor->task;
}

static void prepare(void *unused)
{
    (void)unused;
    actor_count = finished_count = handler_calls = 0;
    try_start = baton_now();
    playing->prepare();
}

static void run(void *unused)
{
    (void)unused;
    play(playing->run, 0x100);
}

static void handle(void *unused)
{
    uintptr_t interrupted_sp;

    __asm__ volatile(BATON_RV32_ZICSR("csrr %0, mscratch") : "=r"(interrupted_sp));
    CHECK_EQ(interrupted_sp % ABI_STACK_ALIGN, 0);
    CHECK_EQ(stack_pointer() % ABI_STACK_ALIGN, 0);
    handler_calls++;
    playing->handler();
    overwrite_caller_saved(unused);
}

static bool check(void *unused)
{
    (void)unused;
    let_others_run();
    CHECK(baton_now() - try_start < baton_ticks_from_us(LONGEST_TRY_US));
    CHECK_EQ(handler_calls, playing->handler != NULL);
    playing->check();
    for (int i = 0; i < actor_count; i++)
        baton_task_cancel(&actors[i].task);
    for (int i = 0; i < actor_count; i++) {
        int result = 0;

        CHECK_OK(baton_task_join(&actors[i].task, &result, BATON_FOREVER));
        CHECK_EQ(result, i + 1);
    }
    return !try_failed;
}

static int guard(void *unused)
{
    (void)unused;
    if (baton_sleep_ms(10000) == BATON_OK) {
        printf("Bail out! %s: a wake-up was lost\n", test_case);
        exit(1);
    }
    return 0;
}

void sweep_scene(const char *subject, const scene *s)
{
    static char title[100];
    baton_task *guardian = s->unguarded ? NULL : spawn(guard, NULL, HIGH);
    baton_sweep sweep = {prepare, run, s->handler ? handle : NULL, check, NULL, s->sleep_ns};

    snprintf(title, sizeof title, "%s: %s", subject, s->name);
    test_case = title;
    playing = s;
    try_failed = false;
    wins[false] = wins[true] = 0;
    baton_stack_set_painting(false);

    baton_sweep_result result = baton_sweep_run(&sweep);

    printf("# %s: %lu boundaries, %lu masked stretches\n", title, (unsigned long)result.boundaries,
           (unsigned long)result.masked);
    EXPECT_EQ(result.outcome, BATON_SWEEP_PASSED);
    if (result.outcome != BATON_SWEEP_PASSED)
        printf("# stopped with mepc at %#lx\n", (unsigned long)result.pc);
    else if (s->has_two_winners)
        EXPECT(wins[false] && wins[true]);
    if (guardian) {
        baton_task_cancel(guardian);
        join(guardian);
    }
}
