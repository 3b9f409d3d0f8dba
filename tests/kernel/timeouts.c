/* Many timed waits at once: more than the alarm keeps among its recent ones. */

#include "test.h"

#define WAITERS 60

static struct waiter {
    baton_ticks deadline;
    baton_sem sem;
    unsigned arrival;
} waiters[WAITERS];

static baton_ticks last_deadline;
static unsigned arrivals, last_arrival, expiries, stops;
static uint32_t seed = 1;

static unsigned draw(unsigned choices)
{
    seed = seed * 1664525 + 1013904223;
    return (seed >> 16) % choices;
}

/* Deadlines are whole milliseconds, so that many are equal. */
static int wait_again_and_again(void *argument)
{
    struct waiter *self = argument;
    baton_ticks ms = baton_ticks_from_ms(1);

    for (;;) {
        baton_checkpoint(); /* or an equal might take its turn between arriving and waiting */
        self->deadline = (baton_now() / ms + 2 + draw(draw(2) ? 3 : 30)) * ms;
        self->arrival = arrivals++;

        baton_status status = baton_sem_take(&self->sem, baton_at(self->deadline));

        if (status == BATON_CANCELLED)
            return 0;
        if (status == BATON_OK) {
            stops++;
            continue;
        }
        EXPECT_RANGE(baton_now() - self->deadline, 0, ms / 2);
        EXPECT(self->deadline > last_deadline ||
               (self->deadline == last_deadline && self->arrival > last_arrival));
        last_deadline = self->deadline;
        last_arrival = self->arrival;
        expiries++;
    }
}

/* Each round wakes one of the first `often`, or now and then any other. */
static void stop_some(unsigned often, bool idling)
{
    expiries = stops = 0;
    for (int i = 0; i < WAITERS; i++)
        spawn(wait_again_and_again, &waiters[i], HIGH);
    for (int round = 0; round < 1000; round++) {
        baton_yield();
        baton_sem_give(&waiters[draw(draw(4) ? often : WAITERS)].sem);
        if (idling && draw(8) == 0)
            baton_sleep_us(300);
        else
            spin_us(40);
    }
    baton_yield();
    for (int i = 0; i < WAITERS; i++)
        EXPECT(waiters[i].deadline + baton_ticks_from_us(100) > baton_now());
    EXPECT_EQ(stops, 1000);
    EXPECT(expiries > 100);
}

TEST(on_a_busy_cpu_each_expires_on_time_in_order_of_deadline_then_of_arrival)
{
    stop_some(WAITERS, false);
}

TEST(so_they_do_while_a_few_are_set_again_in_place)
{
    stop_some(5, false);
}

TEST(so_they_do_when_the_cpu_idles_between)
{
    stop_some(30, true);
}

static int wait_briefly_then_for_good(void *sem)
{
    EXPECT_OK(baton_sem_take(sem, baton_after_ms(2)));
    return baton_sem_take(sem, BATON_FOREVER);
}

TEST(a_timeout_that_was_stopped_does_not_end_a_later_wait)
{
    baton_sem sem = {0};
    baton_task *task = spawn(wait_briefly_then_for_good, &sem, HIGH);

    baton_yield();
    baton_sem_give(&sem);
    baton_yield();
    spin_us(3000);
    baton_sleep_ms(3);
    baton_sem_give(&sem);
    EXPECT_EQ(join(task), BATON_OK);
}
