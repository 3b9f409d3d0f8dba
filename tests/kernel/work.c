/* Work queues and callback timers. */

#include "test.h"

#include <string.h>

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

static void debounce(void *timer)
{
    baton_timer_start(timer, baton_after_ms(3));
}

static void tick_every_ms(void *timer)
{
    baton_timer_start_periodic(timer, baton_every_ms(1));
}

TEST(a_handler_can_start_put_off_and_stop_a_timer)
{
    baton_timer timer;

    spawn(baton_work_queue_run, &queue, HIGH);
    baton_timer_init(&timer, &queue, note_job, as_pointer('t'));
    for (int bounce = 0; bounce < 4; bounce++) {
        in_handler(debounce, &timer);
        baton_sleep_ms(2);
    }
    EXPECT_NOTES("");
    baton_sleep_ms(2);
    EXPECT_NOTES("t");

    in_handler(tick_every_ms, &timer);
    baton_sleep_us(2500);
    spin_us(1000);
    in_handler(stop_timer, &timer);
    baton_checkpoint();
    memset(&timer, 0xff, sizeof timer);
    baton_sleep_ms(3);
    EXPECT_NOTES("tts");
}

static void expect_set(void *timer)
{
    EXPECT(baton_timer_is_set(timer));
}

TEST(a_timer_is_set_until_its_callback_starts_and_says_for_when)
{
    baton_timer timer;
    baton_deadline deadline = baton_after_ms(1);

    baton_timer_init(&timer, &queue, note_job, as_pointer('t'));
    EXPECT(!baton_timer_is_set(&timer));
    baton_timer_start(&timer, deadline);
    baton_sleep_ms(2);
    in_handler(expect_set, &timer);
    EXPECT_EQ(baton_timer_due(&timer), deadline.ticks);
    spawn(baton_work_queue_run, &queue, HIGH);
    baton_yield();
    EXPECT(!baton_timer_is_set(&timer));
    EXPECT_EQ(baton_timer_due(&timer), 0);

    baton_ticker ticker = baton_every_ms(2);

    baton_timer_start_periodic(&timer, ticker);
    EXPECT_EQ(baton_timer_due(&timer), baton_ticker_deadline(&ticker).ticks);
    baton_ticker_wait(&ticker);
    baton_sleep_us(500);
    EXPECT_EQ(baton_timer_due(&timer), baton_ticker_deadline(&ticker).ticks);
    baton_timer_stop(&timer);
    EXPECT(!baton_timer_is_set(&timer));
    EXPECT_NOTES("tt");
}

TEST(a_wait_for_a_job_lasts_while_it_waits_and_while_it_runs)
{
    baton_work jobs[2];

    baton_work_init(&jobs[0], sleep_in_job, as_pointer('a'));
    baton_work_init(&jobs[1], sleep_in_job, as_pointer('b'));
    EXPECT_OK(baton_work_wait(&jobs[0], BATON_NO_WAIT));
    spawn(baton_work_queue_run, &queue, LOW);
    submit_two(jobs);
    EXPECT_EQ(baton_work_wait(&jobs[0], baton_after_us(500)), BATON_TIMED_OUT);
    EXPECT_NOTES("a");
    EXPECT_OK(baton_work_wait(&jobs[1], BATON_FOREVER));
    EXPECT_NOTES(".b.");
}

static void submit_again_and_sleep(void *work)
{
    baton_work_submit(work, &queue);
    sleep_in_job(as_pointer('j'));
    baton_work_submit(work, &queue);
}

static void start_again_and_sleep(void *timer)
{
    baton_timer_start(timer, baton_after_us(300));
    sleep_in_job(as_pointer('t'));
    baton_timer_start(timer, baton_after_ticks(0));
}

static int cancel_and_scribble(void *work)
{
    baton_task_cancel(baton_task_self());

    bool was_waiting = baton_work_cancel_and_wait(work);

    note('!');
    memset(work, 0xff, sizeof(baton_work));
    return was_waiting;
}

TEST(a_job_that_submits_itself_can_be_freed_after_a_cancel_that_waits_even_if_cancelled)
{
    baton_work job;

    spawn(baton_work_queue_run, &queue, HIGH);
    baton_work_init(&job, submit_again_and_sleep, &job);
    submit(&job);
    baton_yield();
    EXPECT(join(spawn(cancel_and_scribble, &job, LOW)));
    baton_sleep_ms(3);
    EXPECT_NOTES("j.!");
}

static void submit_again_halfway(void *work)
{
    sleep_in_job(as_pointer('a'));
    baton_work_submit(work, &queue);
    sleep_in_job(as_pointer('b'));
}

TEST(a_cancel_that_waits_keeps_an_idle_worker_from_starting_the_job_again)
{
    baton_work job;

    spawn(baton_work_queue_run, &queue, HIGH);
    spawn(baton_work_queue_run, &queue, HIGH);
    baton_work_init(&job, submit_again_halfway, &job);
    submit(&job);
    baton_yield();
    EXPECT(!baton_work_cancel_and_wait(&job));
    EXPECT_NOTES("a.b.");
}

TEST(a_timer_that_starts_itself_can_be_freed_after_a_stop_that_waits)
{
    baton_timer timer;

    spawn(baton_work_queue_run, &queue, HIGH);
    spawn(baton_work_queue_run, &queue, HIGH);
    baton_timer_init(&timer, &queue, start_again_and_sleep, &timer);
    baton_timer_start(&timer, baton_after_ticks(0));
    baton_sleep_us(450);
    EXPECT(baton_timer_stop_and_wait(&timer));
    EXPECT_NOTES("tt..");
    memset(&timer, 0xff, sizeof timer);
    baton_sleep_ms(3);
    EXPECT_NOTES("");
}

static void dispose_of_self(void *work)
{
    submit(work);
    EXPECT(baton_work_cancel_and_wait(work));
    memset(work, 0xff, sizeof(baton_work));
    note('d');
}

static void end_worker(void *unused)
{
    (void)unused;
    sleep_in_job(as_pointer('e'));
    baton_task_exit(7);
}

TEST(a_job_can_dispose_of_itself_or_end_its_worker)
{
    baton_work first, last;
    baton_task *worker = spawn(baton_work_queue_run, &queue, HIGH);

    baton_work_init(&first, dispose_of_self, &first);
    baton_work_init(&last, end_worker, NULL);
    submit(&first);
    submit(&last);
    EXPECT_OK(baton_work_wait(&last, baton_after_ms(5)));
    EXPECT_NOTES("de.");
    EXPECT_EQ(join(worker), 7);
}
