/* The context switch, built at every optimisation level. */

#include "registers.h"
#include "test.h"

#include <string.h>

/* At -O3 some compilers give the live values below a frame of more than a kilobyte. */
BATON_CORO_DEFINE(partner, 2 * TEST_STACK);
BATON_TASK_DEFINE(roomy, 2 * TEST_STACK);
static baton_coro *origin;
static baton_sem ping, pong;

#define NOINLINE __attribute__((noinline))

static NOINLINE void do_resume(void)
{
    baton_coro_resume(&partner, NULL);
}

static NOINLINE void do_coro_yield(void)
{
    baton_coro_yield(NULL);
}

static NOINLINE void do_transfer(void)
{
    baton_coro_transfer(baton_coro_self() == origin ? &partner : origin, NULL);
}

static NOINLINE void do_task_yield(void)
{
    baton_yield();
}

static NOINLINE void do_ping(void)
{
    baton_sem_give(&ping);
    baton_sem_take(&pong, BATON_FOREVER);
}

static NOINLINE void do_pong(void)
{
    baton_sem_give(&pong);
    baton_sem_take(&ping, BATON_FOREVER);
}

static void switch_with_patterns(void (*do_switch)(void), uint32_t seed)
{
    for (uint32_t round = 0; round < 3; round++)
        EXPECT_EQ(call_with_patterns(do_switch, seed + (round << 8)), 0);
}

static void *coro_with_patterns(void *do_switch)
{
    for (;;)
        switch_with_patterns(do_switch, 0xc0c00000);
    return NULL;
}

static int task_with_patterns(void *do_switch)
{
    switch_with_patterns(do_switch, 0x7a5c0000);
    return 0;
}

TEST(preserved_registers_survive_resume_and_yield)
{
    baton_coro_prepare(&partner, coro_with_patterns);
    baton_coro_resume(&partner, do_coro_yield);
    switch_with_patterns(do_resume, 0x11110000);
}

TEST(preserved_registers_survive_a_transfer)
{
    origin = baton_coro_self();
    baton_coro_prepare(&partner, coro_with_patterns);
    baton_coro_transfer(&partner, do_transfer);
    switch_with_patterns(do_transfer, 0x22220000);
}

TEST(preserved_registers_survive_a_yield_between_tasks)
{
    spawn(task_with_patterns, do_task_yield, NORMAL);
    switch_with_patterns(do_task_yield, 0x33330000);
}

TEST(preserved_registers_survive_a_wait)
{
    spawn(task_with_patterns, do_pong, NORMAL);
    EXPECT_OK(baton_sem_take(&pong, BATON_FOREVER));
    for (uint32_t round = 0; round < 2; round++)
        EXPECT_EQ(call_with_patterns(do_ping, 0x44440000), 0);
}

/* More live values than there are registers, of every class, around inline switches. */
#ifdef __riscv_flen
#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14)
#else
#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)
#endif
#define LOAD(n)                                                                                    \
    int i##n = input + (n);                                                                        \
    float f##n = (float)input * (n);                                                               \
    double d##n = input / 4.0 + (n);
#define STEP(n) i##n += round, f##n += (float)round, d##n += round;
#define CHECK(n)                                                                                   \
    wrong += (i##n != seed + (n) + 3) + (f##n != (float)(seed * (n) + 3)) +                        \
             (d##n != seed / 4.0 + (n) + 3);

static int keep_values_live(void *argument)
{
    int seed = as_int(argument), wrong = 0;
    volatile int input = seed;

    EACH(LOAD)
    for (int round = 0; round < 3; round++) {
        if (baton_coro_self() == &partner)
            baton_coro_yield(NULL);
        else if (seed == 1)
            baton_coro_resume(&partner, as_pointer(50));
        baton_yield();
        overwrite_caller_saved(NULL);
#ifdef HAS_FCSR
        swap_fcsr(0);
#endif
        EACH(STEP)
    }
    EACH(CHECK)
    return wrong;
}

static void *keep_values_live_in_coro(void *seed)
{
    return as_pointer(keep_values_live(seed));
}

TEST(values_that_the_compiler_keeps_live_survive_inline_switches)
{
    baton_task_spawn(&roomy, keep_values_live, as_pointer(900), NORMAL);
    baton_coro_prepare(&partner, keep_values_live_in_coro);
    EXPECT_EQ(keep_values_live(as_pointer(1)), 0);
    EXPECT_EQ(as_int(baton_coro_resume(&partner, NULL)), 0);
    EXPECT_EQ(baton_coro_state(&partner), BATON_CORO_FINISHED);
    EXPECT_EQ(join(&roomy), 0);
}

static int shared; /* its address is never taken, so the compiler thinks that it sees every use */

static int change_shared(void *unused)
{
    (void)unused;
    shared *= 2;
    return 0;
}

static void *change_shared_in_coro(void *unused)
{
    for (;;)
        baton_coro_yield(as_pointer(change_shared(unused)));
    return NULL;
}

TEST(a_static_variable_is_stored_before_a_helper_that_switches_and_read_again_after)
{
    baton_coro_prepare(&partner, change_shared_in_coro);
    spawn(change_shared, NULL, NORMAL);
    shared = 1;
    do_resume();
    shared += 1;
    do_task_yield();
    EXPECT_EQ(shared, 6);
}

static int check_fresh_start(void *argument)
{
    EXPECT_EQ(as_int(argument), 0x1234);
    EXPECT_EQ(stack_pointer() % ABI_STACK_ALIGN, 0);
#ifdef HAS_FCSR
    EXPECT_EQ(swap_fcsr(0x25), 0);
#endif
    return 0;
}

static void *check_alignment(void *value)
{
    EXPECT_EQ(stack_pointer() % ABI_STACK_ALIGN, 0);
    return value;
}

static void set_float_state(unsigned state)
{
#ifdef __riscv_flen
    __asm__ volatile("csrc mstatus, %0\ncsrs mstatus, %1" : : "r"(3 << 13), "r"(state << 13));
#else
    (void)state;
#endif
}

TEST(a_new_context_inherits_nothing_on_a_poisoned_stack_of_any_alignment)
{
    static unsigned char stack[TEST_STACK];
    baton_task task;
    baton_coro coro;

    for (unsigned i = 0; i < 18; i++) {
        memset(stack, 0xa5, sizeof stack);
        memset(&task, 0xa5, sizeof task);
        baton_stack_set_painting(i % 2);
        baton_task_init(&task, "odd", stack + i, sizeof stack - 2 * i - i / 2);
        baton_task_spawn(&task, check_fresh_start, as_pointer(0x1234), HIGH);
        baton_critical_begin();
        set_float_state(1 + i % 3); /* initial, clean and dirty */
        baton_critical_end();
        join(&task);
        baton_coro_init(&coro, "odd", stack + i, sizeof stack - 2 * i - i / 2);
        baton_coro_prepare(&coro, check_alignment);
        baton_coro_resume(&coro, NULL);
    }
}

#ifdef HAS_FCSR
static int keep_fcsr(void *value)
{
    swap_fcsr(as_int(value));
    baton_yield();
    baton_sleep_ms(1);
    return (int)swap_fcsr(0);
}

static void *replace_fcsr(void *value)
{
    return as_pointer(swap_fcsr(as_int(value)));
}

TEST(fcsr_belongs_to_the_task_and_is_shared_with_its_coroutines)
{
    baton_task *other = spawn(keep_fcsr, as_pointer(0x43), NORMAL);

    EXPECT_EQ(keep_fcsr(as_pointer(0x3c)), 0x3c);
    EXPECT_EQ(join(other), 0x43);
    swap_fcsr(0x21);
    baton_coro_prepare(&partner, replace_fcsr);
    EXPECT_EQ(as_int(baton_coro_resume(&partner, as_pointer(0x62))), 0x21);
    EXPECT_EQ(swap_fcsr(0), 0x62);
}
#endif
