/* Atomics of each size, with a handler that changes the same object at every instruction. */

#include "test.h"

#include <baton/sweep.h>

#include <stdatomic.h>

/* Clang warns of each one that needs a call. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Watomic-alignment"
#endif

static void expect_sweep(baton_sweep sweep)
{
    baton_sweep_result result = baton_sweep_run(&sweep);

    EXPECT_EQ(result.outcome, BATON_SWEEP_PASSED);
    EXPECT(result.boundaries > 0);
}

/* Each side adds to the object in every way. Adding to ALL_LOW carries, which shows a torn value.
 */
#define ARITHMETIC(type, ALL_LOW)                                                                  \
    static struct {                                                                                \
        _Alignas(8) _Atomic type value;                                                            \
        volatile uint8_t neighbour;                                                                \
    } type##_shared;                                                                               \
    static type type##_seen;                                                                       \
                                                                                                   \
    static void prepare_##type(void *unused)                                                       \
    {                                                                                              \
        (void)unused;                                                                              \
        type##_shared.neighbour = 0;                                                               \
        atomic_store(&type##_shared.value, ALL_LOW);                                               \
    }                                                                                              \
                                                                                                   \
    static void interrupt_##type(void *unused)                                                     \
    {                                                                                              \
        (void)unused;                                                                              \
        type##_shared.neighbour++;                                                                 \
        atomic_fetch_add(&type##_shared.value, 64);                                                \
    }                                                                                              \
                                                                                                   \
    static void run_##type(void *unused)                                                           \
    {                                                                                              \
        _Atomic type *value = &type##_shared.value;                                                \
        type expected = type##_seen = atomic_load(value);                                          \
                                                                                                   \
        (void)unused;                                                                              \
        while (!atomic_compare_exchange_weak(value, &expected, expected + 1))                      \
            continue;                                                                              \
        atomic_fetch_add(value, 3);                                                                \
        atomic_fetch_sub(value, 2);                                                                \
        atomic_fetch_or(value, 4);                                                                 \
        atomic_fetch_xor(value, 9);                                                                \
        atomic_fetch_and(value, (type)~2);                                                         \
        expected = atomic_exchange(value, 0);                                                      \
        *value += expected;                                                                        \
    }                                                                                              \
                                                                                                   \
    static bool check_##type(void *unused)                                                         \
    {                                                                                              \
        (void)unused;                                                                              \
        return type##_shared.value == (type)(ALL_LOW + 1 + 64 + 12) &&                             \
               type##_shared.neighbour == 1 &&                                                     \
               (type##_seen == ALL_LOW || type##_seen == (type)(ALL_LOW + 64));                    \
    }                                                                                              \
                                                                                                   \
    TEST(no_change_to_a_##type##_is_lost_or_torn)                                                  \
    {                                                                                              \
        expect_sweep(                                                                              \
            (baton_sweep){prepare_##type, run_##type, interrupt_##type, .check = check_##type});   \
    }

ARITHMETIC(uint8_t, 0x3f)
ARITHMETIC(uint16_t, 0xff)
ARITHMETIC(uint32_t, 0xffff)
ARITHMETIC(uint64_t, (uint64_t)UINT32_MAX)

typedef struct quad {
    uint32_t a, b, c, d;
} quad;

static _Atomic quad large;
static _Atomic double real;
static atomic_flag flag = ATOMIC_FLAG_INIT;
static uint8_t legacy;
static volatile unsigned torn;

static void prepare_others(void *unused)
{
    (void)unused;
    large = (quad){0};
    real = legacy = 0;
    atomic_flag_clear(&flag);
}

static void change_others(void *won)
{
    quad seen = large;

    torn += seen.a != seen.c;
    while (!atomic_compare_exchange_strong(&large, &seen, ((quad){seen.a + 1, .c = seen.c + 1})))
        continue;
    real += 1.5;
    __sync_fetch_and_add(&legacy, 1);
    *(volatile bool *)won = !atomic_flag_test_and_set(&flag);
}

static bool won[2];

static void run_others(void *unused)
{
    (void)unused;
    change_others(&won[0]);
}

static void interrupt_others(void *unused)
{
    (void)unused;
    change_others(&won[1]);
}

static bool check_others(void *unused)
{
    quad last = atomic_exchange(&large, ((quad){0}));

    (void)unused;
    return last.a == 2 && last.c == 2 && !torn && real == 3 && legacy == 2 && won[0] != won[1];
}

TEST(nor_is_one_to_a_struct_a_double_or_a_flag)
{
    expect_sweep(
        (baton_sweep){prepare_others, run_others, interrupt_others, .check = check_others});
    EXPECT(atomic_is_lock_free(&large));
}

#ifdef __riscv_atomic

#define CLINT ((volatile uint32_t *)0x02000000)

static void do_nothing(void *unused)
{
    (void)unused;
}

/* QEMU fails it anyway if the value has changed, so the handler leaves it alone. */
TEST(a_conditional_store_fails_after_an_interrupt)
{
    static uint32_t word;
    uint32_t failed;

    baton_irq_attach(BATON_IRQ_SOFTWARE, do_nothing, NULL);
    baton_irq_enable(BATON_IRQ_SOFTWARE);
    __asm__ volatile("lr.w %0, (%1)\nsw %2, 0(%3)\nj 1f\n1: nop\nsc.w %0, %0, (%1)"
                     : "=&r"(failed)
                     : "r"(&word), "r"(1), "r"(CLINT)
                     : "memory");
    EXPECT(failed);
}

#endif
