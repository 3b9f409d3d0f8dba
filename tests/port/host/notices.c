/*
 * Warnings on their way out of a console that is often busy, and faults that take a clock to find.
 * It is for the host, and reads the name of a scene from test_notices.py.
 */

#include "../../services/faults/witness.h"

#include <baton/host.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STACK 2048
#define RING 6
#define SOURCE 5

/* The linker's --wrap gives these names their meaning. */
bool real_put(uint8_t byte) __asm__("__real_baton_board_console_put");
bool slow_put(uint8_t byte) __asm__("__wrap_baton_board_console_put");

static baton_task tasks[RING];
static baton_mutex mutexes[RING];
static baton_work_queue queues[RING];
static baton_timer timers[RING];
static int ring_size;

/* It is busy at every third try. */
bool slow_put(uint8_t byte)
{
    static unsigned tries;

    return ++tries % 3 && real_put(byte);
}

static void start(int i, const char *name, baton_task_entry *entry)
{
    static char stacks[RING][STACK];

    baton_task_init(&tasks[i], name, stacks[i], STACK);
    baton_task_spawn(&tasks[i], entry, &mutexes[i], BATON_PRIORITY_HIGH);
}

/* ---- Warnings ---- */

static int lock_own_and_next(void *own)
{
    baton_mutex *next = &mutexes[((baton_mutex *)own - mutexes + 1) % ring_size];

    baton_mutex_lock(own, BATON_FOREVER);
    baton_yield();
    if (baton_mutex_lock(next, baton_after_ms(1)) == BATON_OK)
        baton_mutex_unlock(next);
    baton_mutex_unlock(own);
    return 0;
}

static void close_cycle(int size, const char *name)
{
    ring_size = size;
    for (int i = 0; i < size; i++)
        start(i, name, lock_own_and_next);
    baton_yield();
}

static void in_mid_line(void)
{
    printf("before");
    close_cycle(2, "t");
    puts("after");
}

static void with_crlf(void)
{
    baton_console_set_crlf(true);
    close_cycle(2, "t");
    puts("after");
}

static void behind_output(void)
{
    baton_irq_disable(BATON_CONSOLE_IRQ);
    puts("before");
    close_cycle(2, "t");
    puts("after");
    baton_sleep_ms(5);
    baton_irq_enable(BATON_CONSOLE_IRQ);
}

static void before_a_panic(void)
{
    close_cycle(2, "t");
    baton_panic("after");
}

static void long_cycle(void)
{
    close_cycle(RING, "tab\there");
}

static void long_names(void)
{
    static char name[100];

    close_cycle(2, memset(name, 'n', sizeof name - 1));
}

static void set_timer(int i, unsigned ms)
{
    baton_timer_init(&timers[i], &queues[i], (baton_callback *)baton_panic, "it fired");
    baton_timer_start(&timers[i], baton_after_ms(ms));
}

static void many_at_once(void)
{
    for (int i = 0; i < RING; i++)
        set_timer(i, 10);
    baton_budget_set_ms(0);
    baton_host_advance(baton_ticks_from_ms(600));
}

static void timers_at_exit(void)
{
    set_timer(0, 1);
    set_timer(1, 5000);
    baton_sleep_ms(2);
    printf("due %p\n", (void *)&timers[0]);
    exit(0);
}

static void dropped_queues(void)
{
    set_timer(0, 10);
    memset(&timers[0], 0, sizeof timers[0]);
    baton_sleep_ms(1);
    set_timer(1, 10);
    memset(&queues[1], 0, sizeof queues[1]);
    baton_sleep_ms(1);
    set_timer(2, 10);
    timers[2].queue = &queues[3];
}

/* ---- Audits ---- */

static int lock_first(void *unused)
{
    (void)unused;
    baton_mutex_lock(&mutexes[0], BATON_FOREVER);
    puts("locked");
    baton_mutex_unlock(&mutexes[0]);
    return 0;
}

/* More than an audit follows. */
static void many_mutexes(void)
{
    static baton_mutex more[40];

    baton_mutex_lock(&mutexes[0], BATON_FOREVER);
    for (int i = 0; i < 40; i++)
        baton_mutex_lock(&more[i], BATON_FOREVER);
    start(0, "t", lock_first);
    baton_sleep_ms(300);
    baton_mutex_unlock(&mutexes[0]);
}

/* ---- Storms ---- */

static baton_fault_action tell_time(const baton_fault *fault)
{
    printf("at %u ms\n", (unsigned)fault->time_ms);
    return BATON_FAULT_DEFAULT;
}

static void raise_again(void *ticks)
{
    baton_host_advance(*(baton_ticks *)ticks);
    baton_host_raise(SOURCE);
}

static void storm(baton_ticks each_round)
{
    baton_fault_set_hook(tell_time);
    baton_irq_attach(SOURCE, raise_again, &each_round);
    baton_irq_enable(SOURCE);
    baton_host_raise(SOURCE);
}

static void quick_storm(void)
{
    storm(0);
}

static void slow_storm(void)
{
    storm(baton_ticks_from_us(100));
}

/* ---- The watchdog ---- */

static int check_in_for_ever(void *unused)
{
    (void)unused;
    baton_watchdog_supervise_ms(50);
    while (baton_sleep_ms(10) == BATON_OK)
        baton_watchdog_check_in();
    return 0;
}

static void supervise_two(void)
{
    baton_watchdog_start_ms(40);
    baton_watchdog_supervise_ms(50);
    start(0, "t", check_in_for_ever);
    baton_yield();
}

static void supervision_ended(void)
{
    supervise_two();
    baton_watchdog_supervise_ms(0);
    baton_watchdog_supervise_ms(0);
}

static baton_fault_action tell_time_and_halt(const baton_fault *fault)
{
    tell_time(fault);
    return BATON_FAULT_HALT;
}

static void supervision_renewed(void)
{
    baton_fault_set_hook(tell_time_and_halt);
    supervise_two();
    baton_sleep_ms(30);
    baton_watchdog_supervise_ms(300);
}

#define SCENE(name)                                                                                \
    if (strcmp(scene, #name "\n") == 0)                                                            \
    name()

int main(void)
{
    char scene[40];

    fgets(scene, sizeof scene, stdin);
    start_witness(false);
    SCENE(in_mid_line);
    SCENE(with_crlf);
    SCENE(behind_output);
    SCENE(before_a_panic);
    SCENE(long_cycle);
    SCENE(long_names);
    SCENE(many_at_once);
    SCENE(timers_at_exit);
    SCENE(dropped_queues);
    SCENE(many_mutexes);
    SCENE(quick_storm);
    SCENE(slow_storm);
    SCENE(supervision_ended);
    SCENE(supervision_renewed);
    return wait_for_ever(NULL);
}
