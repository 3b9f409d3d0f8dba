/*
 * How the cost of an operation grows with n, the number of tasks, cases, mutexes or timers. This
 * firmware prints a line for each row, with a figure for each n from 10 to 10,000.
 *
 * Where doing all n operations could take n * n steps, a row does SAMPLES of them. Rows also set up
 * and clear away in whichever order is cheap.
 */

#include "bench.h"

#include <stdio.h>

#define MOST 10000
#define SAMPLES 8
#define LAPS 100
#define WATCHDOG_MS BATON_WATCHDOG_MIN_MS
#define LOW BATON_PRIORITY_LOW
#define EQUAL BATON_PRIORITY_NORMAL
#define HIGH BATON_PRIORITY_HIGH

enum {
    AWAITED = 1,
    UNAWAITED = 2
};

static baton_task tasks[MOST + 1];
static unsigned char stacks[MOST + 1][512];
static baton_mutex mutexes[MOST + 1];
static baton_case cases[MOST];
static baton_timer timers[MOST];
static baton_group crowd, few;
static baton_sem gate, ping, pong;
static baton_flags flags;
static unsigned spawned, arrived, ended, laps, case_count;
static uint32_t began;

/* ---- Setting up and measuring ---- */

/* Lets the other tasks run. Idling starts a new time slice, so that none ends in a short row. */
static void settle(void)
{
    VERIFY(baton_sleep_ms(1) == BATON_OK);
}

/* Each task's argument is its place in `tasks`. It counts itself in `ended`, and returns 0. */
static void spawn(baton_group *group, unsigned count, baton_task_entry *entry, int priority)
{
    for (; count; count--, spawned++)
        baton_group_spawn(group, &tasks[spawned], entry, (void *)(uintptr_t)spawned, priority);
}

static void wait_for_arrivals(void)
{
    while (arrived < spawned)
        settle();
    settle();
    VERIFY(ended == 0);
}

static void gather(baton_group *group, unsigned count, baton_task_entry *entry, int priority)
{
    spawn(group, count, entry, priority);
    wait_for_arrivals();
}

static void clear_away(void)
{
    baton_flags_set(&flags, AWAITED);
    VERIFY(baton_group_stop(&few) == 0 && baton_group_stop(&crowd) == 0 && ended == spawned);
    baton_flags_clear(&flags, AWAITED | UNAWAITED);
    spawned = arrived = ended = laps = 0;
}

static void begin(void)
{
    began = instructions();
}

static uint32_t cost_of_each(unsigned operations)
{
    uint32_t total = instructions() - began;

    VERIFY(operations > 0);
    return (total + operations / 2) / operations;
}

static void lock_all(unsigned n)
{
    for (unsigned i = 0; i < n; i++)
        VERIFY(baton_mutex_lock(&mutexes[i], BATON_FOREVER) == BATON_OK);
}

static void unlock_newest_first(unsigned from, unsigned n)
{
    while (n-- > from)
        baton_mutex_unlock(&mutexes[n]);
}

/* ---- The other tasks ---- */

static int end(bool as_expected)
{
    ended++;
    return !as_expected;
}

static int wait_at_gate(void *unused)
{
    (void)unused;
    arrived++;
    return end(baton_sem_take(&gate, BATON_FOREVER) == BATON_CANCELLED);
}

static int wait_for_flag(void *unused)
{
    (void)unused;
    arrived++;

    baton_status status = baton_flags_wait(&flags, AWAITED, BATON_FLAGS_ANY, NULL, BATON_FOREVER);

    return end(status == (baton_flags_bits(&flags) & AWAITED ? BATON_OK : BATON_CANCELLED));
}

static int yield_four_times(void *unused)
{
    (void)unused;
    for (int i = 0; i < 4; i++) {
        laps++;
        baton_yield();
    }
    return end(true);
}

static int answer_pings(void *unused)
{
    (void)unused;
    arrived++;
    for (; baton_sem_take(&ping, BATON_FOREVER) == BATON_OK; laps++)
        baton_sem_give(&pong);
    return end(laps == LAPS);
}

static int select_a_mutex(void *unused)
{
    size_t chosen;

    (void)unused;
    VERIFY(baton_select(cases, case_count, &chosen, BATON_FOREVER) == BATON_OK);
    baton_mutex_unlock(&mutexes[chosen]);
    return end(chosen == case_count - 1);
}

/* Each link waits while the next is still ready, so that building the chain never walks it. */
static int be_a_link(void *place)
{
    baton_mutex *own = &mutexes[(uintptr_t)place], *next = own + 1;

    VERIFY(baton_mutex_lock(own, BATON_FOREVER) == BATON_OK);
    VERIFY(baton_sem_take(&gate, BATON_FOREVER) == BATON_OK);
    arrived++;
    VERIFY(baton_mutex_lock(next, BATON_FOREVER) == BATON_OK);
    baton_mutex_unlock(next);
    baton_mutex_unlock(own);
    return end(true);
}

static int lock_first_mutex(void *unused)
{
    (void)unused;
    arrived++;
    VERIFY(baton_mutex_lock(&mutexes[0], BATON_FOREVER) == BATON_OK);
    baton_mutex_unlock(&mutexes[0]);
    return end(true);
}

static void never_called(void *unused)
{
    (void)unused;
    VERIFY(false);
}

/* ---- The rows ---- */

static uint32_t yield(unsigned n)
{
    spawn(&crowd, n - 1, yield_four_times, EQUAL);
    baton_yield();
    begin();
    baton_yield();
    baton_yield();

    uint32_t cost = cost_of_each(2 * n);

    VERIFY(laps == 3 * (n - 1));
    return cost;
}

static uint32_t sem_pingpong_among(unsigned n)
{
    gather(&crowd, n, wait_at_gate, EQUAL);
    gather(&few, 1, answer_pings, EQUAL);
    begin();
    for (unsigned i = 0; i < LAPS; i++) {
        baton_sem_give(&ping);
        VERIFY(baton_sem_take(&pong, BATON_FOREVER) == BATON_OK);
    }
    return cost_of_each(LAPS);
}

static uint32_t beside_cancelled(unsigned n, int priority)
{
    spawn(&crowd, n, wait_at_gate, priority);
    baton_group_cancel(&crowd);
    begin();
    for (unsigned i = 0; i < LAPS; i++) {
        baton_sem_give(&ping);
        VERIFY(baton_sem_take(&ping, BATON_FOREVER) == BATON_OK);
    }

    uint32_t cost = cost_of_each(LAPS);

    VERIFY(arrived == 0 && baton_task_is_cancelled(&tasks[n - 1]));
    return cost;
}

static uint32_t cancelled_lower(unsigned n)
{
    return beside_cancelled(n, LOW);
}

static uint32_t cancelled_equal(unsigned n)
{
    return beside_cancelled(n, EQUAL);
}

static uint32_t stop_some(unsigned members, unsigned n, baton_task_entry *entry)
{
    gather(&crowd, n - members, entry, EQUAL);
    gather(&few, members, entry, EQUAL);
    begin();
    VERIFY(baton_group_stop(&few) == 0 && ended == members);
    return cost_of_each(members);
}

static uint32_t group_stop(unsigned n)
{
    return stop_some(n, n, wait_at_gate);
}

static uint32_t group_stop_flags(unsigned n)
{
    return stop_some(SAMPLES, n, wait_for_flag);
}

static uint32_t group_stop_one(unsigned n)
{
    return stop_some(1, n, wait_at_gate);
}

static uint32_t set_priority(unsigned n)
{
    gather(&crowd, n, wait_for_flag, LOW);
    begin();
    for (unsigned i = 0; i < SAMPLES; i++)
        baton_task_set_priority(&tasks[i], HIGH);

    uint32_t cost = cost_of_each(SAMPLES);

    for (unsigned i = 0; i < n; i++)
        VERIFY(baton_task_priority(&tasks[i]) == (i < SAMPLES ? HIGH : LOW));
    return cost;
}

static uint32_t select_mutexes(unsigned n)
{
    lock_all(n);
    for (unsigned i = 0; i < n; i++)
        cases[i] = baton_case_mutex_lock(&mutexes[i]);
    case_count = n;
    spawn(&few, 1, select_a_mutex, HIGH);
    begin();
    baton_yield();

    uint32_t cost = cost_of_each(n);

    VERIFY(baton_task_priority(baton_task_self()) == HIGH);
    baton_mutex_unlock(&mutexes[n - 1]);
    VERIFY(baton_group_wait(&few, NULL, BATON_FOREVER) == BATON_OK);
    unlock_newest_first(0, n - 1);
    return cost;
}

static uint32_t timer_start_stop(unsigned n)
{
    static baton_work_queue queue;
    baton_ticks origin = baton_after_ms(1000).ticks;

    for (unsigned i = 0; i < n; i++)
        baton_timer_init(&timers[i], &queue, never_called, NULL);
    begin();
    for (unsigned i = 0; i < n; i++)
        baton_timer_start(&timers[i], baton_at(origin + i * 7919 % n));
    for (unsigned i = 0; i < n; i++)
        VERIFY(baton_timer_stop(&timers[i]));
    return cost_of_each(n);
}

static uint32_t flags_set(unsigned n)
{
    gather(&crowd, n, wait_for_flag, HIGH);
    begin();
    baton_flags_set(&flags, UNAWAITED);

    uint32_t cost = cost_of_each(1);

    baton_yield();
    VERIFY(baton_flags_bits(&flags) == UNAWAITED && ended == 0);
    return cost;
}

static uint32_t lock_chain(unsigned n)
{
    VERIFY(baton_mutex_lock(&mutexes[n], BATON_FOREVER) == BATON_OK);
    spawn(&crowd, n, be_a_link, EQUAL);
    while (!baton_mutex_owner(&mutexes[n - 1]))
        settle();
    for (unsigned i = 0; i < n; i++)
        baton_sem_give(&gate);
    wait_for_arrivals();
    spawn(&few, 1, lock_first_mutex, HIGH);
    begin();
    baton_yield();

    uint32_t cost = cost_of_each(1);

    VERIFY(baton_task_priority(baton_task_self()) == HIGH);
    baton_mutex_unlock(&mutexes[n]);
    VERIFY(baton_group_wait(&few, NULL, BATON_FOREVER) == BATON_OK);
    return cost;
}

static uint32_t unlock_oldest(unsigned n)
{
    lock_all(n);
    begin();
    baton_mutex_unlock(&mutexes[0]);

    uint32_t cost = cost_of_each(1);

    VERIFY(!baton_mutex_owner(&mutexes[0]));
    unlock_newest_first(1, n);
    return cost;
}

static uint32_t task_at(unsigned n)
{
    gather(&crowd, n, wait_at_gate, EQUAL);
    begin();
    VERIFY(baton_task_at(n) == &tasks[n - 1]);
    return cost_of_each(1);
}

static uint32_t block_priorities(unsigned n)
{
    /* They run, and so arrive, most urgent first. */
    for (unsigned i = 0; i < n; i++)
        spawn(&crowd, 1, wait_at_gate, i % (BATON_PRIORITY_HIGHEST + 1));
    wait_for_arrivals();
    spawn(&few, 1, wait_at_gate, EQUAL);
    begin();
    baton_yield();
    VERIFY(arrived == n + 1 && ended == 0);
    return cost_of_each(1);
}

/* An interrupt shows as a lap that took longer. Outlasting the timeout proves that they fed it. */
static uint32_t watchdog_interrupt(unsigned n)
{
    static bool started;
    uint32_t shortest = UINT32_MAX, longest = 0;

    gather(&crowd, n - 1, wait_at_gate, EQUAL);
    VERIFY(started || baton_watchdog_start_ms(WATCHDOG_MS));
    started = true;
    baton_watchdog_supervise_ms(1000);
    for (baton_ticks until = baton_after_ms(2 * WATCHDOG_MS).ticks; baton_now() < until;) {
        begin();
        for (volatile int i = 0; i < 10000; i++)
            continue;

        uint32_t lap = cost_of_each(1);

        shortest = lap < shortest ? lap : shortest;
        longest = lap > longest ? lap : longest;
    }
    baton_watchdog_supervise_ms(0);
    VERIFY(longest > shortest);
    return longest - shortest;
}

static const struct row {
    const char *name;
    uint32_t (*cost)(unsigned n);
} rows[] = {
    {"yield", yield},
    {"sem_pingpong", sem_pingpong_among},
    {"cancelled_lower", cancelled_lower},
    {"cancelled_equal", cancelled_equal},
    {"group_stop", group_stop},
    {"group_stop_flags", group_stop_flags},
    {"group_stop_one", group_stop_one},
    {"set_priority", set_priority},
    {"select_mutexes", select_mutexes},
    {"timer", timer_start_stop},
    {"flags_set", flags_set},
    {"lock_chain", lock_chain},
    {"unlock_oldest", unlock_oldest},
    {"task_at", task_at},
    {"block_priorities", block_priorities},
    {"watchdog", watchdog_interrupt}, /* last, since the watchdog can't be stopped */
};

int main(void)
{
    baton_stack_set_painting(false);
    baton_budget_set_ms(60000);
    for (unsigned i = 0; i < MOST + 1; i++)
        baton_task_init(&tasks[i], "other", stacks[i], sizeof *stacks);
    for (const struct row *row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
        printf("growth_%s", row->name);
        for (unsigned n = 10; n <= MOST; n *= 10) {
            settle();
            printf(" %lu", (unsigned long)row->cost(n));
            clear_away();
        }
        printf("\n");
    }
    return 0;
}
