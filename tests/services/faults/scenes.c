/* Faults that apps/mistakes doesn't show, and what must not be one. test_reports.py checks them. */

#include <baton/baton.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reading the clock is slow under QEMU, and is what moves it on the host. */
#ifdef __riscv
#define SPIN 500
#else
#define SPIN 0
#endif

BATON_TASK_DEFINE(a, 2048);
BATON_TASK_DEFINE(b, 2048);
BATON_TASK_DEFINE(c, 2048);
BATON_CORO_DEFINE(outer, 1024);
BATON_CORO_DEFINE(inner, 1024);

static baton_sem sem;
static baton_cond cond;
static baton_mutex first, second;
static baton_fault_action action;

static void compute_ms(unsigned ms)
{
    for (baton_deadline end = baton_after_ms(ms); !baton_deadline_has_passed(end);) {
        for (volatile int i = 0; i < SPIN; i++)
            continue;
    }
}

static int sleep_long(void *unused)
{
    (void)unused;
    return baton_sleep_ms(3600000);
}

static baton_fault_action tell(const baton_fault *fault)
{
    baton_fault record;

    if (baton_crash_read(&record) != fault->fatal)
        puts("the record should be saved first, and only if fatal");
    printf("hook: kind %d, fatal %d, task %s, text %s\n", (int)fault->kind, (int)fault->fatal,
           fault->task, fault->text);
    return action;
}

static void hook_resets(void)
{
    action = BATON_FAULT_RESET;
    baton_fault_set_hook(tell);
    baton_panic("on purpose");
}

static void hook_halts(void)
{
    action = BATON_FAULT_HALT;
    baton_fault_set_hook(tell);
    baton_task_spawn(&a, sleep_long, NULL, BATON_PRIORITY_LOW);
    baton_budget_set_ms(20);
    compute_ms(50);
}

static baton_fault_action fail_too(const baton_fault *fault)
{
    baton_panic(fault->task);
}

static void hook_fails(void)
{
    baton_fault_set_hook(fail_too);
    baton_panic("the first");
}

static void panic_with_a_hash(void)
{
    baton_task_self()->root.stack.name = "#0001";
    baton_panic("unit #0001 ## failed");
}

static void within_budget(void)
{
    baton_budget_set_ms(20);
    baton_sleep_ms(1);
    compute_ms(50); /* alone */
    baton_task_spawn(&a, sleep_long, NULL, BATON_PRIORITY_LOW);
    for (int i = 0; i < 5; i++) {
        baton_checkpoint();
        compute_ms(15);
    }
    baton_checkpoint();
    baton_budget_extend_ms(50);
    compute_ms(60);
    baton_yield();
    baton_budget_set_ms(0);
    compute_ms(50);
}

/* Calls that never block are no scheduling points. */
static void over_budget_twice(void)
{
    baton_task_spawn(&a, sleep_long, NULL, BATON_PRIORITY_LOW);
    baton_budget_set_ms(20);
    for (int i = 0; i < 90; i++) {
        compute_ms(1);
        baton_sem_take(&sem, BATON_NO_WAIT);
    }
    baton_yield();
    baton_budget_extend_ms(10);
    compute_ms(60);
}

static __attribute__((noinline)) void long_stretch(void)
{
#ifdef __riscv
    for (volatile int i = 0; i < 200000; i++)
        continue;
#else
    compute_ms(1);
#endif
}

static void over_fine_budget(void)
{
    baton_task_spawn(&a, sleep_long, NULL, BATON_PRIORITY_LOW);
    baton_budget_set_us(200);
    for (int i = 0; i < 3; i++) {
        baton_sleep_ms(10);
        long_stretch();
    }
}

static void over_fine_budget_halts(void)
{
    action = BATON_FAULT_HALT;
    baton_fault_set_hook(tell);
    over_fine_budget();
}

/* The two share the alarm, whichever comes first. */
static void watchdog_under_fine_budget(bool budget_first)
{
    if (budget_first)
        baton_budget_set_us(200);
    baton_watchdog_start_ms(20);
    if (!budget_first)
        baton_budget_set_us(200);
    baton_task_spawn(&a, sleep_long, NULL, BATON_PRIORITY_LOW);
    long_stretch();
    baton_sleep_ms(100);
}

static void budget_then_watchdog(void)
{
    watchdog_under_fine_budget(true);
}

static void watchdog_then_budget(void)
{
    watchdog_under_fine_budget(false);
}

static int take(void *unused)
{
    (void)unused;
    return baton_sem_take(&sem, baton_after_ms(10));
}

static void suspend_a_waiter(void)
{
    baton_task_spawn(&c, take, NULL, BATON_PRIORITY_HIGH);
    baton_yield();
    baton_task_suspend(&c);
}

static void all_suspended(void)
{
    suspend_a_waiter();
    baton_task_suspend(baton_task_self());
}

static void init_under_suspended(void)
{
    suspend_a_waiter();
    baton_sem_init(&sem, 0, 1);
    baton_sleep_ms(1000);
}

static void suspend_blank(void)
{
    baton_task_suspend(&(baton_task){0});
}

static int lock_second_and_first(void *unused)
{
    (void)unused;
    baton_mutex_lock(&second, BATON_FOREVER);
    return baton_mutex_lock(&first, BATON_FOREVER);
}

static int resume_later(void *task)
{
    baton_sleep_ms(50);
    puts("resuming");
    return baton_task_resume(task);
}

static void cycle_closed_by_resume(void)
{
    baton_mutex_lock(&first, BATON_FOREVER);
    baton_task_spawn(&a, lock_second_and_first, NULL, BATON_PRIORITY_HIGH);
    baton_task_spawn(&b, resume_later, &a, BATON_PRIORITY_HIGH);
    baton_yield();
    baton_task_suspend(&a);
    baton_mutex_lock(&second, BATON_FOREVER);
}

static int lock_both(void *unused)
{
    (void)unused;
    baton_mutex_lock(&second, BATON_FOREVER);
    printf("%s\n", baton_status_name(baton_mutex_lock(&first, baton_after_ms(20))));
    baton_mutex_unlock(&second);
    return 0;
}

static int join_the_cycle(void *unused)
{
    (void)unused;
    return baton_mutex_lock(&first, baton_after_ms(1));
}

static void timed_cycle(void)
{
    baton_mutex_lock(&first, BATON_FOREVER);
    baton_task_spawn(&a, lock_both, NULL, BATON_PRIORITY_HIGH);
    baton_task_spawn(&b, join_the_cycle, NULL, BATON_PRIORITY_LOW);
    baton_mutex_lock(&second, BATON_FOREVER);
}

static int await_the_hook(void *unused)
{
    (void)unused;
    return printf("given: %s\n", baton_status_name(baton_sem_take(&sem, BATON_FOREVER)));
}

static baton_fault_action give(const baton_fault *fault)
{
    (void)fault;
    printf("in a handler: %d\n", baton_in_handler());
    baton_sem_give(&sem);
    return BATON_FAULT_DEFAULT;
}

/* This warning comes from within the scheduler, when main has left the run queue. */
static void hook_gives(void)
{
    baton_fault_set_hook(give);
    baton_task_spawn(&c, await_the_hook, NULL, BATON_PRIORITY_NORMAL);
    baton_yield();
    timed_cycle();
}

static void ignore(void *unused)
{
    (void)unused;
}

static void await_input(void)
{
    puts("waiting");
    printf("got %c\n", getchar());
}

static void await_device(void)
{
    baton_irq_attach(1, ignore, NULL);
    baton_irq_enable(1);
    baton_irq_enable(1);
    puts("waiting");
    baton_sem_take(&sem, BATON_FOREVER);
}

static void deadlock_in_select(void)
{
    size_t chosen;

    baton_irq_attach(1, ignore, NULL);
    baton_irq_enable(1);
    baton_irq_enable(1);
    baton_irq_disable(1);
    baton_select((baton_case[]){baton_case_sem_take(&sem), baton_case_cond_wait(&cond)}, 2, &chosen,
                 BATON_FOREVER);
}

static int check_in_for_a_while(void *unused)
{
    (void)unused;
    baton_watchdog_supervise_ms(100);
    for (int i = 0; i < 20; i++) {
        baton_sleep_ms(99);
        baton_watchdog_check_in();
    }
    return 0;
}

static void watchdog_is_fed(void)
{
    baton_watchdog_start_ms(40);
    baton_watchdog_supervise_ms(10);
    baton_watchdog_supervise_ms(0);
    baton_task_spawn(&a, check_in_for_a_while, NULL, BATON_PRIORITY_HIGH);
    baton_sleep_ms(5000);
    baton_budget_extend_ms(100);
    compute_ms(90);
}

static void watchdog_with_interrupts_stuck(void)
{
    baton_watchdog_start_ms(40);
    baton_critical_begin();
    compute_ms(35);
    puts("not yet");
    compute_ms(10);
    puts("too late");
}

static int panic_last(void *unused)
{
    (void)unused;
    baton_panic("with a message that is longer than the crash record has room for, though the "
                "console shows it to the very end");
}

static void many_odd_names(void)
{
    for (int i = 0; i < 50; i++) {
        baton_task *task = malloc(sizeof *task);

        baton_task_init(task, "50%s\nof a name that is wider than its column", malloc(1024), 1024);
        baton_task_spawn(task, sleep_long, NULL, BATON_PRIORITY_HIGH);
    }
    baton_yield();
    baton_task_spawn(&a, panic_last, NULL, BATON_PRIORITY_LOW);
    baton_task_cancel(&a);
    baton_sleep_ms(1ull << 40);
}

static void lose_registers(void)
{
#ifdef __riscv
    __asm__ volatile("li sp, 3\nli gp, 5\nli tp, 7\nli s1, 0x5151\nunimp");
#endif
}

/* What an overrun leaves when its frames happen to miss the lowest word. */
static void spoil(const baton_coro *coro)
{
    coro->stack.canary[1] = 0;
}

static int spoil_and_end(void *unused)
{
    (void)unused;
    spoil(baton_coro_self());
    return 0;
}

static void margin_at_the_end(void)
{
    baton_task_spawn(&a, spoil_and_end, NULL, BATON_PRIORITY_HIGH);
    baton_yield();
}

static void margin_at_the_timer(void)
{
    baton_sleep_ms(1);
    spoil(baton_coro_self());
    compute_ms(30);
}

static void canary_without_paint(void)
{
    baton_stack_set_painting(false);
    baton_task_spawn(&a, sleep_long, NULL, BATON_PRIORITY_HIGH);
    *a.root.stack.canary = 0;
    baton_yield();
}

static void *wait_deep(void *unused)
{
    baton_sem_take(&sem, BATON_FOREVER);
    return unused;
}

static void *resume_inner(void *unused)
{
    baton_coro_prepare(&inner, wait_deep);
    return (char *)baton_coro_resume(&inner, unused) + 1;
}

static int resume_outer(void *unused)
{
    baton_coro_prepare(&outer, resume_inner);
    return baton_coro_resume(&outer, unused) != NULL;
}

static __attribute__((noinline)) void crash_here(void)
{
    __builtin_trap();
}

static void for_gdb(void)
{
    baton_task_spawn(&a, resume_outer, NULL, BATON_PRIORITY_HIGH);
    baton_yield();
    baton_task_spawn(&b, sleep_long, NULL, BATON_PRIORITY_LOW);
    baton_task_spawn(&c, take, NULL, BATON_PRIORITY_LOW);
    baton_task_suspend(&c);
    crash_here();
}

static void show_record(void)
{
    baton_fault fault;

    if (baton_crash_read(&fault))
        printf("record: %llu %d %d %lx %lx %lx %s: %s\n", (unsigned long long)fault.time_ms,
               (int)fault.kind, (int)fault.fatal, (long)fault.pc, (long)fault.sp,
               (long)fault.address, fault.task, fault.text);
}

/* The record is the first thing in RAM. */
static void damage_record(void)
{
    volatile uint8_t *record = (uint8_t *)0x80000000;
    uint32_t random = 1;
    unsigned accepted = 0;
    baton_fault fault;

    for (unsigned bit = 0; bit < 196 * 8; bit++) {
        record[bit / 8] ^= 1 << bit % 8;
        accepted += baton_crash_read(&fault);
        record[bit / 8] ^= 1 << bit % 8;
    }
    /* All but the magic number and the version. */
    for (int round = 0; round < 1000; round++) {
        for (unsigned i = 8; i < 196; i++)
            record[i] = (random = random * 1664525 + 1013904223) >> 24;
        accepted += baton_crash_read(&fault);
    }
    printf("accepted %u\n", accepted);
}

#define SCENE(name)                                                                                \
    if (strcmp(scene, #name "\n") == 0)                                                            \
    name()

int main(void)
{
    static volatile uint32_t was_here __attribute__((section(".noinit")));
    char scene[40];

    show_record();
    if (was_here == 0x600db007) {
        baton_crash_clear();
        show_record();
        puts("rebooted");
        return 1;
    }
    was_here = 0x600db007;

    fgets(scene, sizeof scene, stdin);
    SCENE(hook_resets);
    SCENE(hook_halts);
    SCENE(hook_fails);
    SCENE(hook_gives);
    SCENE(panic_with_a_hash);
    SCENE(within_budget);
    SCENE(over_budget_twice);
    SCENE(over_fine_budget);
    SCENE(over_fine_budget_halts);
    SCENE(budget_then_watchdog);
    SCENE(watchdog_then_budget);
    SCENE(all_suspended);
    SCENE(init_under_suspended);
    SCENE(suspend_blank);
    SCENE(cycle_closed_by_resume);
    SCENE(timed_cycle);
    SCENE(await_input);
    SCENE(await_device);
    SCENE(deadlock_in_select);
    SCENE(watchdog_is_fed);
    SCENE(watchdog_with_interrupts_stuck);
    SCENE(many_odd_names);
    SCENE(margin_at_the_end);
    SCENE(margin_at_the_timer);
    SCENE(canary_without_paint);
    SCENE(lose_registers);
    SCENE(for_gdb);
    SCENE(damage_record);
    return 0;
}
