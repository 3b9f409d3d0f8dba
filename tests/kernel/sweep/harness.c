/* The sweep itself, on code whose boundaries are known. */

#include "scene.h"

#include <string.h>

#define NOPS 64

extern const char nops_start[];

static unsigned char hits[NOPS];
static volatile int counter;
static int tries;

static void nothing(void *unused)
{
    (void)unused;
}
static bool pass(void *unused)
{
    (void)unused;
    return true;
}

__attribute__((noinline)) static void nops(void *unused)
{
    (void)unused;
    __asm__ volatile(".globl nops_start\nnops_start:\n.rept %0\n.4byte 0x13\n.endr" : : "i"(NOPS));
}

static void record_hit(void *unused)
{
    uintptr_t pc;

    (void)unused;
    __asm__ volatile(BATON_RV32_ZICSR("csrr %0, mepc") : "=r"(pc));
    if (pc - (uintptr_t)nops_start < 4 * NOPS)
        hits[(pc - (uintptr_t)nops_start) / 4]++;
}

TEST(each_instruction_is_interrupted_exactly_once)
{
    baton_sweep_result result =
        baton_sweep_run(&(baton_sweep){.run = nops, .handler = record_hit, .check = pass});

    EXPECT_EQ(result.outcome, BATON_SWEEP_PASSED);
    EXPECT_RANGE(result.boundaries, NOPS, NOPS + 24);
    EXPECT_EQ(result.masked, 0);
    for (int i = 0; i < NOPS; i++)
        EXPECT_EQ(hits[i], 1);
}

static int overslept;

/* Sleeps a tick too long, once, in the try that is aimed at the middle of the nops. */
static void plan_sleep(void *ticks)
{
    bool oversleep = hits[NOPS / 2 - 1] && !overslept;

    overslept += oversleep;
    *(int *)ticks = 10 + oversleep;
}
static void sleep_before_nops(void *ticks)
{
    baton_sleep_until(baton_after_ticks(*(int *)ticks));
    nops(NULL);
}

TEST(a_sleep_that_ends_late_costs_no_boundary)
{
    int ticks;
    baton_sweep sweep = {plan_sleep, sleep_before_nops, record_hit, pass, &ticks, 2000};

    memset(hits, 0, sizeof hits);
    EXPECT_EQ(baton_sweep_run(&sweep).outcome, BATON_SWEEP_PASSED);
    EXPECT_EQ(overslept, 1);
    for (int i = 0; i < NOPS; i++)
        EXPECT_RANGE(hits[i], 1, 3);
}

static void zero(void *unused)
{
    (void)unused;
    counter = 0;
}
static void increment(void *unused)
{
    (void)unused;
    counter++;
}
static void increment_masked(void *unused)
{
    baton_critical_begin();
    increment(unused);
    baton_critical_end();
}
static bool counted_both(void *unused)
{
    (void)unused;
    return counter == 2;
}

TEST(a_race_is_found_and_a_critical_section_ends_it)
{
    baton_sweep sweep = {zero, increment, increment, .check = counted_both};
    baton_sweep_result result = baton_sweep_run(&sweep);

    EXPECT_EQ(result.outcome, BATON_SWEEP_CHECK_FAILED);
    EXPECT_RANGE(result.pc - (uintptr_t)increment, 2, 64);
    sweep.run = increment_masked;
    result = baton_sweep_run(&sweep);
    EXPECT_EQ(result.outcome, BATON_SWEEP_PASSED);
    EXPECT_EQ(result.masked, 1);
}

/* From one try on it masks the boundaries that were still to come. */
static void differ_between_tries(void *unused)
{
    bool hide = ++tries > NOPS;

    if (hide)
        baton_critical_begin();
    nops(unused);
    if (hide)
        baton_critical_end();
}

TEST(a_sweep_that_skips_a_boundary_fails)
{
    baton_sweep sweep = {.run = differ_between_tries, .handler = nothing, .check = pass};

    EXPECT_EQ(baton_sweep_run(&sweep).outcome, BATON_SWEEP_SKIPPED);
}

TEST(a_timer_sweep_in_which_nothing_waits_for_the_deadline_fails)
{
    EXPECT(baton_sweep_run(&(baton_sweep){.run = nops, .check = pass}).outcome !=
           BATON_SWEEP_PASSED);
}
