/* These hold at any clock rate: the slack is in ticks that the emulated CPU needs. */

#include "test.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

#define SLACK 100

/* value * to / from by long division of a 96-bit product. */
static uint64_t reference(uint64_t value, uint32_t from, uint32_t to, bool round_up)
{
    uint64_t low = (value & UINT32_MAX) * to + (round_up ? from - 1 : 0);
    uint64_t high = (value >> 32) * to + (low >> 32);

    if (high / from > UINT32_MAX)
        return UINT64_MAX;
    return high / from << 32 | (high % from << 32 | (low & UINT32_MAX)) / from;
}

TEST(conversions_equal_a_wide_reference_at_every_magnitude)
{
    uint64_t random = 1;

    for (int i = 0; i < 64 * 20; i++) {
        random = random * 6364136223846793005u + 1442695040888963407u;

        uint64_t value = (i < 64 ? UINT64_MAX : random) >> i % 64;

        EXPECT_EQ(baton_ticks_from_ms(value), reference(value, 1000, BATON_CLOCK_HZ, true));
        EXPECT_EQ(baton_ticks_from_us(value), reference(value, 1000000, BATON_CLOCK_HZ, true));
        EXPECT_EQ(baton_ticks_to_ms(value), reference(value, BATON_CLOCK_HZ, 1000, false));
        EXPECT_EQ(baton_ticks_to_us(value), reference(value, BATON_CLOCK_HZ, 1000000, false));
    }
}

TEST(rescaling_is_exact_between_any_two_rates)
{
    static const uint32_t rates[] = {1, 1000, 32768, 1000000, 10000000, 1000000000};
    static const uint64_t values[] = {0, 1, 32767, 1ull << 33, UINT64_MAX / 1000, UINT64_MAX};

    for (size_t i = 0; i < COUNT(rates) * COUNT(rates) * COUNT(values) * 2; i++) {
        uint32_t from = rates[i % 6], to = rates[i / 6 % 6];
        uint64_t value = values[i / 36 % 6];

        EXPECT_EQ(baton_rescale(value, from, to, i / 216), reference(value, from, to, i / 216));
    }
}

TEST(the_small_division_equals_the_compilers)
{
    uint64_t random = 1;

    for (int i = 0; i < 64 * 24; i++) {
        random = random * 6364136223846793005u + 1442695040888963407u;

        uint64_t dividend = random >> i % 64;
        uint32_t divisor = (0xffffffu >> i / 64 & (i % 2 ? UINT32_MAX : random >> 20)) | 1;

        EXPECT_EQ(baton_divide_by_small(dividend, divisor), dividend / divisor);
    }
}

TEST(a_deadline_saturates_and_is_never_mistaken_for_no_wait)
{
    EXPECT(baton_after_ms(UINT64_MAX).ticks == BATON_FOREVER.ticks);
    EXPECT(baton_after_ticks(UINT64_MAX - 2).ticks == BATON_FOREVER.ticks);
    EXPECT(baton_at(0).ticks != BATON_NO_WAIT.ticks);
}

TEST(a_deadline_has_passed_once_the_clock_is_there)
{
    baton_deadline soon = baton_after_ms(1);

    EXPECT(!baton_deadline_has_passed(soon) && !baton_deadline_has_passed(BATON_FOREVER));
    EXPECT_OK(baton_sleep_until(soon));
    EXPECT(baton_deadline_has_passed(soon) && baton_deadline_has_passed(BATON_NO_WAIT));
}

TEST(a_period_in_milliseconds_may_pass_32_bits_and_saturates)
{
    baton_ticker slow = baton_every_ms(1ull << 32), never = baton_every_ms(UINT64_MAX / 2);
    baton_ticks period = baton_ticks_from_ms(1ull << 32);

    EXPECT_RANGE(baton_ticker_deadline(&slow).ticks - baton_now(), period - SLACK, period + 1);
    EXPECT(baton_ticker_deadline(&never).ticks >= baton_ticks_from_us(UINT64_MAX));
}

TEST(a_sleep_is_never_short)
{
    for (uint64_t us = 1; us < 3600000000; us = us * 7 + 1) {
        baton_ticks start = baton_now(), duration = baton_ticks_from_us(us);

        EXPECT_OK(baton_sleep_us(us));
        EXPECT_RANGE(baton_now() - start, duration + 1, duration + SLACK);
    }
}

static baton_ticks origin;

static int sleep_seconds(void *name_and_seconds)
{
    const char *text = name_and_seconds;

    baton_sleep_until(baton_at(origin + baton_ticks_from_ms(1000 * (text[1] - '0'))));
    note(text[0]);
    return 0;
}

TEST(sleepers_wake_in_order_of_deadline_then_of_arrival)
{
    static char sleepers[][3] = {"a3", "b1", "c3", "d2", "e1"};

    origin = baton_now();
    for (size_t i = 0; i < COUNT(sleepers); i++)
        spawn(sleep_seconds, sleepers[i], HIGH);
    baton_sleep_ms(4000);
    EXPECT_NOTES("bedac");
}

TEST(a_ticker_does_not_drift)
{
    baton_ticks start = baton_now();
    baton_ticker ticker = baton_every_us(33333);

    for (int i = 0; i < 3000; i++)
        EXPECT_OK(baton_ticker_wait(&ticker));
    EXPECT_RANGE(baton_now() - start - baton_ticks_from_us(33333 * 3000), 0, SLACK);
    EXPECT_EQ(ticker.missed, 0);
}

/* Returns the periods delivered without waiting, after a stall of 360 and a half. */
static int burst_after_stall(baton_ticker *ticker)
{
    baton_ticks start = baton_now(), next = baton_ticks_from_ms(361000);
    int burst = -1;

    baton_sleep_ms(360500);
    for (; baton_now() - start < next - SLACK; burst++) {
        baton_ticker_wait(ticker);
        EXPECT_EQ(baton_ticks_to_ms(ticker->due - start + SLACK) / 1000,
                  burst + (ticker->catch_up ? 2 : 361));
    }
    EXPECT_RANGE(baton_now() - start, next - SLACK, next + SLACK);
    return burst;
}

TEST(after_a_stall_a_ticker_skips_or_catches_up_as_chosen)
{
    baton_ticker ticker = baton_every_ms(1000);

    EXPECT_EQ(burst_after_stall(&ticker), 1);
    EXPECT_EQ(ticker.missed, 359);

    ticker = baton_every_ms(1000);
    ticker.catch_up = true;
    EXPECT_EQ(burst_after_stall(&ticker), 360);
    EXPECT_EQ(ticker.missed, 359);
}

static int64_t microseconds(struct timespec time)
{
    return time.tv_sec * 1000000ll + time.tv_nsec / 1000;
}

TEST(libc_clocks_and_sleeps_follow_the_kernels)
{
    struct timespec before, after;

    EXPECT_EQ(clock_gettime(CLOCK_MONOTONIC, &before), 0);
    EXPECT_EQ(nanosleep(&(struct timespec){1, 500000000}, NULL), 0);
    EXPECT_EQ(sleep(2), 0);
    EXPECT_EQ(usleep(1250000), 0);
    EXPECT_EQ(timespec_get(&after, TIME_UTC), TIME_UTC);
    EXPECT_RANGE(microseconds(after) - microseconds(before), 4750000,
                 4750000 + baton_ticks_to_us(4 * SLACK));
    EXPECT_RANGE(time(NULL), after.tv_sec, after.tv_sec + 1);

    EXPECT(nanosleep(&(struct timespec){0, 1000000000}, NULL) == -1 && errno == EINVAL);
    EXPECT(nanosleep(&(struct timespec){-1, 0}, NULL) == -1 && errno == EINVAL);
    EXPECT(clock_gettime(99, &after) == -1 && errno == EINVAL);
    EXPECT_EQ(timespec_get(&after, 99), 0);
}

static int sleep_ten_seconds(void *unused)
{
    (void)unused;
    return (int)sleep(10);
}

TEST(a_cancelled_sleep_says_how_much_was_left)
{
    baton_task *sleeper = spawn(sleep_ten_seconds, NULL, HIGH);

    baton_sleep_ms(3500);
    baton_task_cancel(sleeper);
    EXPECT_EQ(join(sleeper), 7);
}
