/*
 * Causes the warning whose name it reads, on a console of 115,200 baud, and prints by how many
 * instructions an interrupt was late at worst. test_latency.py runs it in counted time.
 */

#include "../../port/virt/rtc.h"
#include "witness.h"

#include <stdio.h>
#include <string.h>

#define BYTE_NS 86806
#define PERIOD_NS 997 /* a stretch with interrupts masked is measured short by up to this much */

/* The linker's --wrap gives these names their meaning. */
bool real_put(uint8_t byte) __asm__("__real_baton_board_console_put");
void real_notify(bool when_readable,
                 bool when_writable) __asm__("__real_baton_board_console_notify");
bool slow_put(uint8_t byte) __asm__("__wrap_baton_board_console_put");
void slow_notify(bool when_readable,
                 bool when_writable) __asm__("__wrap_baton_board_console_notify");

BATON_TASK_DEFINE(a, 2048);
BATON_TASK_DEFINE(b, 2048);

static volatile bool slow, warned, measuring, wants_readable, wants_writable;
static uint64_t busy_until, due;
static volatile uint32_t worst, beats;
static baton_mutex mutexes[2];

static bool is_busy(void)
{
    return slow && rtc_now() < busy_until;
}

bool slow_put(uint8_t byte)
{
    if (is_busy())
        return false;
    busy_until = rtc_now() + BYTE_NS;
    return real_put(byte);
}

void slow_notify(bool when_readable, bool when_writable)
{
    wants_readable = when_readable;
    wants_writable = when_writable;
    real_notify(when_readable, when_writable && !is_busy());
}

static void beat(void *unused)
{
    uint64_t now = rtc_now();

    (void)unused;
    RTC[RTC_CLEAR_INTERRUPT] = 1;
    beats++;
    if (now - due > worst)
        worst = now - due;
    /* It is over once the warning has come, and the wire has then been quiet for a while. */
    if (warned && now > busy_until + 12000000)
        slow = measuring = false;
    else
        rtc_ring_at(due = rtc_now() + PERIOD_NS);
    slow_notify(wants_readable, wants_writable);
}

static void start_measuring(void)
{
    if (!measuring) {
        slow = measuring = true;
        rtc_ring_at(due = rtc_now());
    }
}

static baton_fault_action notice(const baton_fault *fault)
{
    (void)fault;
    start_measuring();
    if (busy_until < rtc_now())
        busy_until = rtc_now();
    warned = true;
    return BATON_FAULT_DEFAULT;
}

static void over_budget(void)
{
    baton_budget_set_ms(1);
    start_measuring();
    while (!warned)
        continue;
    baton_budget_set_ms(0);
}

static int lock_both(void *first)
{
    baton_mutex *second = &mutexes[first == mutexes];

    baton_mutex_lock(first, BATON_FOREVER);
    baton_yield();
    if (baton_mutex_lock(second, baton_after_ms(1)) == BATON_OK)
        baton_mutex_unlock(second);
    baton_mutex_unlock(first);
    return 0;
}

static void cycle(void)
{
    start_measuring();
    baton_task_spawn(&a, lock_both, &mutexes[0], BATON_PRIORITY_HIGH);
    baton_task_spawn(&b, lock_both, &mutexes[1], BATON_PRIORITY_HIGH);
}

static void cycle_behind_output(void)
{
    start_measuring();
    printf("%0100d\n", 7);
    cycle();
}

/* It may take a second to come, so this one is measured from the hook on. */
static void no_worker(void)
{
    static baton_work_queue queue;
    static baton_timer timer;

    baton_timer_init(&timer, &queue, (baton_callback *)baton_panic, "it fired");
    baton_timer_start(&timer, baton_after_ms(1));
}

#define SCENE(name)                                                                                \
    if (strcmp(scene, #name "\n") == 0)                                                            \
    name()

int main(void)
{
    char scene[40];

    fgets(scene, sizeof scene, stdin);
    baton_fault_set_hook(notice);
    baton_irq_attach(RTC_IRQ, beat, NULL);
    baton_irq_enable(RTC_IRQ);
    start_witness(false);
    baton_sleep_ms(1);
    SCENE(over_budget);
    SCENE(cycle);
    SCENE(cycle_behind_output);
    SCENE(no_worker);
    while (!warned || measuring)
        baton_sleep_ms(1);
    printf("%u interrupts, at worst %u late\n", (unsigned)beats, (unsigned)worst);
    return 0;
}
