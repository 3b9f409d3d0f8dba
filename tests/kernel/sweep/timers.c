/*
 * A handler that starts or stops a timer, against a task that does and against the worker. Every
 * time is long gone or far off, so that the worker's branches on the clock are the same in each
 * try.
 */

#include "../../../kernel/base/timeouts.h"
#include "scene.h"

#define HOUR_MS 3600000

static baton_work_queue queue;
static baton_timer timer, neighbour;
static baton_ticks task_time, handler_time;
static baton_ticker overdue_ticker, handler_ticker;
static bool stopped[2]; /* what the task's stop returned, and the handler's */
static bool in_callback, callback_blocks;
static int runs;

static void count_run(void *unused)
{
    (void)unused;
    runs++;
    in_callback = true;
    if (callback_blocks) {
        baton_timer_start(&timer, baton_at(1));
        baton_yield();
    }
    in_callback = false;
}
static void serve(void)
{
    baton_work_queue_run(&queue);
}

static void start(void)
{
    baton_timer_start(&timer, baton_at(baton_in_handler() ? handler_time : task_time));
}
static void start_now(void)
{
    baton_timer_start(&timer, baton_at(1));
}
static void start_periodic(void)
{
    baton_timer_start_periodic(&timer, handler_ticker);
}
static void stop(void)
{
    stopped[baton_in_handler()] = baton_timer_stop(&timer);
}
/* If it has undone the handler's start, the timer is the caller's to free at once. */
static void stop_for_good(void)
{
    stop();
    CHECK(!stopped[false] || (!timer.work.queue && !timer.timeout.at));
}
static void stop_and_wait(void)
{
    stopped[false] = baton_timer_stop_and_wait(&timer);
    CHECK(!in_callback);
}
static void start_neighbour(void)
{
    baton_timer_start(&neighbour, baton_at(handler_time));
}
static void ask(void)
{
    baton_ticks due = baton_timer_due(&timer);

    CHECK(due == task_time || due == handler_time);
}
static void start_as_handler(void *unused)
{
    (void)unused;
    start();
}

static void idle(void)
{
    baton_timeout_arrivals = 0; /* which gives the heap its shape */
    queue = (baton_work_queue){0};
    baton_timer_init(&timer, &queue, count_run, NULL);
    baton_timer_init(&neighbour, &queue, count_run, NULL);
    /* They differ in both halves. */
    task_time = baton_after_ms(HOUR_MS).ticks;
    handler_time = task_time + (1ull << 32) + 1;
    handler_ticker = baton_every_ms(2ull * HOUR_MS);
    overdue_ticker = baton_every_ms(HOUR_MS);
    overdue_ticker.internal.next_us = 0;
    spin_us(1);
    stopped[false] = stopped[true] = callback_blocks = false;
    runs = 0;
    cast(serve, NORMAL);
    baton_timer_start(&neighbour, baton_at(task_time + 1));
    baton_yield();
}
static void set(void)
{
    idle();
    start();
    baton_yield();
}
static void set_by_handler(void)
{
    set();
    in_handler(start_as_handler, NULL);
}
static void due(void)
{
    idle();
    start_now();
}
/* One is still idle when another takes the job, and waking it delivers the handler's change. */
static void due_with_three_workers(void)
{
    idle();
    cast(serve, NORMAL);
    cast(serve, NORMAL);
    baton_yield();
    start_now();
}
static void period_due(void)
{
    idle();
    baton_timer_start_periodic(&timer, overdue_ticker);
}
static void restarting_itself(void)
{
    due();
    callback_blocks = true;
    baton_yield();
    CHECK(in_callback);
}

/* The heap must hold just what is set, and the kernel must have let go of what is stopped. */
static void check_due(baton_ticks expected)
{
    CHECK(baton_timer_due(&timer) == expected);
    CHECK(timer.timeout.at == expected && !timer.work.queue);
    CHECK_EQ(baton_timer_stop(&timer), expected != 0);
    CHECK(queue.timers == &neighbour.timeout);
    CHECK(baton_timer_stop(&neighbour) && !queue.timers);
}

static void check_both_started(void)
{
    bool task_won = baton_timer_due(&timer) == task_time;

    won(task_won);
    check_due(task_won ? task_time : handler_time);
}
static void check_start_against_stop(void)
{
    won(stopped[true]);
    check_due(stopped[true] ? 0 : task_time);
}
static void check_stop_against_start(void)
{
    won(stopped[false]);
    check_due(stopped[false] ? 0 : handler_time);
}
static void check_one_stopped(void)
{
    won(stopped[true]);
    CHECK_EQ(stopped[false] + stopped[true], 1);
    check_due(0);
}
static void check_task_time(void)
{
    check_due(task_time);
}
static void check_handler_time(void)
{
    check_due(handler_time);
}
static void check_stopped(void)
{
    check_due(0);
}

static void check_ran_unless_stopped(void)
{
    won(stopped[true]);
    CHECK_EQ(runs, !stopped[true]);
    check_due(0);
}
static void check_ran_once_or_twice(void)
{
    won(runs == 1);
    CHECK(runs == 1 || runs == 2);
    check_due(0);
}
static void check_put_off(void)
{
    won(runs == 0);
    CHECK(runs <= 1);
    check_due(handler_time);
}
static void check_new_period(void)
{
    won(runs == 0);
    CHECK(runs <= 1 && timer.ticker.internal.next_us == handler_ticker.internal.next_us);
    check_due(baton_ticker_deadline(&handler_ticker).ticks);
}
static void check_period_stopped(void)
{
    won(runs == 0);
    CHECK(stopped[true] && runs <= 1);
    check_due(0);
}
static void check_callback_over(void)
{
    CHECK(stopped[false] && runs == 1);
    check_due(baton_timer_is_set(&timer) ? handler_time : 0);
}

TEST(the_later_of_two_changes_stands)
{
    SWEEP("timer", "both start", set, start, start, check_both_started, RACE);
    SWEEP("timer", "start against stop", idle, start, stop, check_start_against_stop, RACE);
    SWEEP("timer", "stop against start", idle, stop_for_good, start, check_stop_against_start,
          RACE);
    SWEEP("timer", "both stop", set, stop, stop, check_one_stopped, RACE);
    SWEEP("timer", "start against another's", set, start, start_neighbour, check_task_time);
    SWEEP("timer", "asking against start", set, ask, start, check_handler_time);
    SWEEP("timer", "delivery against stop", set_by_handler, baton_yield, stop, check_stopped);
    SWEEP("timer", "delivery against start", set_by_handler, baton_yield, start,
          check_handler_time);
}

TEST(a_callback_starts_only_for_a_setting_that_stands)
{
    SWEEP("timer", "run against stop", due, baton_yield, stop, check_ran_unless_stopped, RACE);
    SWEEP("timer", "three workers against stop", due_with_three_workers, baton_yield, stop,
          check_ran_unless_stopped, RACE);
    SWEEP("timer", "run against start", due, baton_yield, start, check_put_off, RACE);
    SWEEP("timer", "three workers against start", due_with_three_workers, baton_yield, start,
          check_put_off, RACE);
    SWEEP("timer", "run against a start for now", due, baton_yield, start_now,
          check_ran_once_or_twice, RACE);
    SWEEP("timer", "period against stop", period_due, baton_yield, stop, check_period_stopped,
          RACE);
    SWEEP("timer", "period against start", period_due, baton_yield, start, check_put_off, RACE);
    SWEEP("timer", "period against a new one", period_due, baton_yield, start_periodic,
          check_new_period, RACE);
}

TEST(a_stop_that_waits_outlasts_the_callback)
{
    SWEEP("timer", "stop and wait against start", restarting_itself, stop_and_wait, start,
          check_callback_over);
}
