/* Work queues and callback timers. */

#include "test.h"

static baton_work_queue queue;

static void note_job(void *character)
{
    EXPECT(!baton_in_handler());
    note(as_int(character));
}

static void submit(void *work)
{
    EXPECT(baton_work_submit(work, &queue));
}

TEST(jobs_run_once_each_in_order_unless_taken_back)
{
    baton_work jobs[3];

    spawn(baton_work_queue_run, &queue, HIGH);
    baton_yield();
    for (int i = 0; i < 3; i++)
        baton_work_init(&jobs[i], note_job, as_pointer('a' + i));
    in_handler(submit, &jobs[2]);
    submit(&jobs[1]);
    submit(&jobs[0]);
    EXPECT(!baton_work_submit(&jobs[2], &queue));
    EXPECT(baton_work_cancel(&jobs[1]));
    baton_yield();
    EXPECT(!baton_work_cancel(&jobs[0]));
    EXPECT_NOTES("ca");
}

static void sleep_in_job(void *character)
{
    note(as_int(character));
    baton_sleep_ms(1);
    note('.');
}

static void submit_two(void *jobs)
{
    submit(jobs);
    submit((baton_work *)jobs + 1);
}

TEST(a_second_task_takes_the_next_job_while_the_first_blocks)
{
    baton_work jobs[2];

    spawn(baton_work_queue_run, &queue, HIGH);
    spawn(baton_work_queue_run, &queue, HIGH);
    baton_yield();
    baton_work_init(&jobs[0], sleep_in_job, as_pointer('a'));
    baton_work_init(&jobs[1], sleep_in_job, as_pointer('b'));
    in_handler(submit_two, jobs);
    baton_sleep_ms(3);
    EXPECT_NOTES("ab..");
}

/* j submits a job, t starts a timer, c cancels one worker, and w lets the workers run. */
static void cancel_one_of(baton_task **workers, int count, int victim, const char *steps)
{
    baton_work job;
    baton_timer timer;

    baton_work_init(&job, note_job, as_pointer('x'));
    baton_timer_init(&timer, &queue, note_job, as_pointer('x'));
    for (int i = 0; i < count; i++)
        baton_task_spawn(workers[i], baton_work_queue_run, &queue, NORMAL);
    for (test_case = steps; *steps; steps++) {
        if (*steps == 'j')
            submit(&job);
        else if (*steps == 't')
            baton_timer_start(&timer, baton_after_ms(5));
        else if (*steps == 'c')
            baton_task_cancel(workers[victim]);
        else
            baton_sleep_ms(1);
    }
    baton_sleep_ms(6);
    EXPECT_NOTES("x");
    baton_work_cancel(&job);
    baton_timer_stop(&timer);
    for (int i = 0; i < count; i++) {
        baton_task_cancel(workers[i]);
        join(workers[i]);
    }
}

TEST(when_one_worker_is_cancelled_the_others_run_what_it_would_have)
{
    static const char *const orders[] = {"jc",  "wjc",  "wcj", "wcwj", "tc",
                                         "wtc", "wtwc", "wct", "wcwt"};
    baton_task *workers[] = {new_task(), new_task(), new_task()};

    for (size_t i = 0; i < COUNT(orders); i++) {
        for (int count = 2; count <= 3; count++) {
            for (int victim = 0; victim < count; victim++)
                cancel_one_of(workers, count, victim, orders[i]);
        }
    }
}

TEST(timers_fire_in_order_of_time_then_of_starting)
{
    baton_timer timers[5];
    baton_deadline soon = baton_after_ms(2);

    spawn(baton_work_queue_run, &queue, HIGH);
    for (int i = 0; i < 5; i++) {
        baton_timer_init(&timers[i], &queue, note_job, as_pointer('a' + i));
        baton_timer_start(&timers[i], baton_after_ms(4));
        baton_yield();
    }
    baton_timer_start(&timers[3], soon);
    baton_timer_start(&timers[1], soon);
    EXPECT(baton_timer_stop(&timers[2]));
    baton_sleep_ms(1);
    EXPECT_NOTES("");
    baton_sleep_ms(2);
    EXPECT_NOTES("db");
    baton_sleep_ms(2);
    EXPECT_NOTES("ae");
    EXPECT(!baton_timer_stop(&timers[0]));
}

static void stop_timer(void *timer)
{
    EXPECT(baton_timer_stop(timer));
    note('s');
}

TEST(a_timer_that_is_stopped_when_already_due_does_not_fire)
{
    baton_timer stopper, victim;
    baton_deadline deadline = baton_after_ms(1);

    spawn(baton_work_queue_run, &queue, HIGH);
    baton_timer_init(&stopper, &queue, stop_timer, &victim);
    baton_timer_init(&victim, &queue, note_job, as_pointer('v'));
    baton_timer_start(&stopper, deadline);
    baton_timer_start(&victim, deadline);
    baton_sleep_ms(2);
    EXPECT_NOTES("s");
}

TEST(a_periodic_timer_keeps_time_counts_what_it_misses_and_can_stop_itself)
{
    baton_timer timer;

    spawn(baton_work_queue_run, &queue, HIGH);
    baton_timer_init(&timer, &queue, note_job, as_pointer('t'));
    baton_timer_start_periodic(&timer, baton_every_ms(1));
    baton_sleep_us(3500);
    EXPECT_NOTES("ttt");
    spin_us(3000);
    baton_sleep_us(1000);
    EXPECT_NOTES("tt");
    EXPECT_EQ(baton_timer_missed(&timer), 2);
    EXPECT(baton_timer_stop(&timer));

    baton_timer_init(&timer, &queue, stop_timer, &timer);
    baton_timer_start_periodic(&timer, baton_every_ms(1));
    baton_sleep_ms(5);
    EXPECT_NOTES("s");
}
