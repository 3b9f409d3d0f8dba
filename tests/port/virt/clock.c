/* The clock at values that take years to reach. QEMU lets mtime be written. */

#include "test.h"

#define MTIME (0xbff8 / 4)
#define SLACK 100
#define TEN_YEARS (10ull * 365 * 24 * 3600 * BATON_CLOCK_HZ)

#define CLINT ((volatile uint32_t *)0x02000000)

static void set_clock(uint64_t time)
{
    baton_critical_begin();
    CLINT[MTIME] = 0;
    CLINT[MTIME + 1] = time >> 32;
    CLINT[MTIME] = (uint32_t)time;
    baton_critical_end();
}

/* The timer may well have run on through a reset. */
__attribute__((constructor)) static void boot_late(void)
{
    set_clock(TEN_YEARS);
}

/* Takes exactly one instruction more for each step. */
static void delay(unsigned steps)
{
    __asm__ volatile("andi t0, %0, 1\n"
                     "beqz t0, 1f\n"
                     "nop\n"
                     "1: addi %0, %0, -2\n"
                     "bgez %0, 1b"
                     : "+r"(steps)
                     :
                     : "t0");
}

TEST(sleeps_are_right_after_ten_years)
{
    baton_ticks start = baton_now();

    EXPECT(start >= TEN_YEARS);
    baton_sleep_ms(1000);
    EXPECT_RANGE(baton_now() - start, BATON_CLOCK_HZ, BATON_CLOCK_HZ + SLACK);
}

TEST(time_never_jumps_wherever_the_carry_falls_in_a_reading)
{
    for (unsigned phase = 0; phase < 1000; phase++) {
        baton_ticks carry = (baton_now() | UINT32_MAX) + 1 + (1ull << 32), last = carry - 20;

        set_clock(last);
        delay(phase);
        while (last < carry + 2) {
            baton_ticks now = baton_now();

            EXPECT_RANGE(now - last, 0, SLACK);
            last = now;
        }
    }
}

TEST(a_sleep_across_the_carry_ends_on_time)
{
    for (int before = 0; before < 60; before++) {
        baton_ticks carry = (baton_now() | UINT32_MAX) + 1 + (1ull << 32);
        baton_ticks end = carry + before % 3 - 1;

        set_clock(carry - before);
        baton_sleep_until(baton_at(end));
        EXPECT_RANGE(baton_now() - end, 0, SLACK);
    }
}

static unsigned idles;
static bool idle_returns_at_once;

/* This takes the place of the default. */
void baton_board_idle(void)
{
    idles++;
    if (!idle_returns_at_once)
        __asm__ volatile("wfi");
}

TEST(a_long_sleep_wakes_the_cpu_only_once)
{
    idles = 0;
    baton_sleep_ms(3600000);
    EXPECT_EQ(idles, 1);
}

TEST(an_idle_that_returns_at_once_gives_the_same_sleep)
{
    baton_deadline deadline = baton_after_ticks(2000);

    idles = 0;
    idle_returns_at_once = true;
    baton_sleep_until(deadline);
    idle_returns_at_once = false;
    EXPECT_RANGE(baton_now() - deadline.ticks, 0, SLACK);
    EXPECT(idles > 10);
}
