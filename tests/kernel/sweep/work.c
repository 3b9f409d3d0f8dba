/*
 * Work queues and their timers, with one worker and with two. Workers branch on the clock, so where
 * the timer's interrupt is swept, none runs before it.
 */

#include "scene.h"

#include <string.h>

static baton_work_queue queue;
static baton_work jobs[2];
static baton_timer timer;
static baton_sem gate;
static baton_task *workers[2];
static int victim; /* the worker that is cancelled */
static baton_deadline due;

static int accepted[2][2]; /* by job, then by task or handler */
static bool jobs_block, jobs_use_gate, taken_back;
static int job_ends;

/* What has started, in order: the jobs are a and b, and the timer is t. */
static char started[8];

static int runs(char name)
{
    int count = 0;

    for (const char *c = started; *c; c++)
        count += *c == name;
    return count;
}

static void check_order(const char *expected)
{
    EXPECT_TEXT(started, expected);
    CHECK(strcmp(started, expected) == 0);
}

/* ---- The parts ---- */

/* A job that blocks keeps its worker until the try is over. */
static void run_job(void *name)
{
    size_t count = strlen(started);

    CHECK(count < sizeof started - 1);
    started[count % (sizeof started - 1)] = (char)as_int(name);
    if (jobs_block)
        baton_sleep_until(BATON_FOREVER);
    if (jobs_use_gate)
        baton_sem_take(&gate, BATON_FOREVER);
    job_ends++;
}
static void run_timer(void *name)
{
    CHECK(baton_deadline_has_passed(due));
    run_job(name);
}
static void serve(void)
{
    CHECK_EQ(baton_work_queue_run(&queue), 0);
}

static void submit(int job)
{
    accepted[job][baton_in_handler()] += baton_work_submit(&jobs[job], &queue);
}
static void submit_first(void)
{
    submit(0);
}
static void submit_second(void)
{
    submit(1);
}
static void submit_and_yield(void)
{
    submit_first();
    baton_yield();
}
static void withdraw_first(void)
{
    taken_back = baton_work_cancel(&jobs[0]);
    accepted[0][baton_in_handler()] -= taken_back;
}
static void move_first_to_back(void)
{
    withdraw_first();
    submit_first();
}

/* Taken back or running, it is the caller's to use for something else. */
static void reuse_first(void)
{
    withdraw_first();
    baton_work_init(&jobs[0], run_job, as_pointer('x'));
}

static void await_first(void)
{
    CHECK_OK(baton_work_wait(&jobs[0], BATON_FOREVER));
    CHECK(taken_back || runs('a') > 0);
}
static void withdraw_first_and_wait(void)
{
    accepted[0][false] -= baton_work_cancel_and_wait(&jobs[0]);
    CHECK_EQ(job_ends, runs('a'));
}

static void cancel_worker(void)
{
    CHECK_OK(baton_checkpoint());
    baton_task_cancel(workers[victim]);
}
static void cancel_worker_and_yield(void)
{
    cancel_worker();
    baton_yield();
}
static void stop_timer(void)
{
    CHECK_OK(baton_checkpoint());
    taken_back = baton_timer_stop(&timer);
}
static void start_timer_at(baton_deadline deadline)
{
    due = deadline;
    baton_timer_start(&timer, due);
    baton_yield();
}
static void start_due_timer(void)
{
    start_timer_at(baton_after_ticks(0));
}

static void one_worker(void)
{
    queue = (baton_work_queue){0};
    for (int job = 0; job < 2; job++)
        baton_work_init(&jobs[job], run_job, as_pointer('a' + job));
    baton_timer_init(&timer, &queue, run_timer, as_pointer('t'));
    memset(accepted, 0, sizeof accepted);
    memset(started, 0, sizeof started);
    jobs_block = jobs_use_gate = taken_back = false;
    job_ends = 0;
    workers[0] = cast(serve, HIGH);
    baton_yield();
}

static void one_job(void)
{
    one_worker();
    submit_first();
}
static void two_jobs(void)
{
    one_job();
    submit_second();
}
static void open_gate(void)
{
    jobs_use_gate = false;
    CHECK_OK(baton_sem_give(&gate));
}
static void running_job(void)
{
    one_job();
    jobs_use_gate = true;
    baton_yield();
    cast(open_gate, LOW);
}
static void job_and_no_worker(void)
{
    one_worker();
    baton_task_cancel(workers[0]);
    baton_yield();
    submit_first();
}
static void one_timer(void)
{
    one_worker();
    start_timer_at(baton_sweep_deadline());
}

/* With jobs that block, neither worker can make up for a wake-up that the other has lost. */
static void two_workers(void)
{
    one_worker();
    jobs_block = true;
    workers[1] = cast(serve, HIGH);
    baton_yield();
}
static void two_workers_and_timer(void)
{
    two_workers();
    jobs_block = false;
    start_timer_at(baton_sweep_deadline());
}
static void two_workers_and_due_timer(void)
{
    two_workers();
    start_timer_at(baton_after_us(3));
    spin_us(4);
}

/* ---- The checks ---- */

static void check_runs(int of_timer)
{
    for (int job = 0; job < 2; job++) {
        CHECK_EQ(runs((char)('a' + job)), accepted[job][0] + accepted[job][1]);
        CHECK(!baton_work_cancel(&jobs[job]));
    }
    CHECK_EQ(runs('t'), of_timer);
    CHECK(!baton_timer_stop(&timer));
}

static void check_jobs(void)
{
    check_runs(0);
    won(runs('a') == 1);
}
static void check_moved(void)
{
    check_order(taken_back ? "ba" : "aba");
    won(taken_back);
}
static void check_reused(void)
{
    check_order(taken_back ? "" : "a");
    won(taken_back);
}
/* A submission is taken back, unless it came too late for that. */
static void check_withdrawn(void)
{
    CHECK(runs('a') == 1 || runs('a') == 2);
    CHECK(!baton_work_cancel(&jobs[0]));
    won(runs('a') == 1);
}
static void check_timer(void)
{
    check_runs(!taken_back);
    won(taken_back);
}
static void check_other_worker_did_all(void)
{
    CHECK_EQ(runs('a'), accepted[0][true]);
    CHECK_OK(baton_sleep_until(due));
    let_others_run();
    CHECK_EQ(unfinished(), 1);
    check_runs(1);
}

TEST(a_job_runs_once_and_in_order_for_each_submission_that_stands)
{
    SWEEP("work", "both submit", one_worker, submit_and_yield, submit_second, check_jobs);
    SWEEP("work", "both submit one job", one_worker, submit_and_yield, submit_first, check_jobs,
          RACE);
    SWEEP("work", "cancel against submit", one_job, withdraw_first, submit_second, check_jobs);
    SWEEP("work", "run against cancel and submit", two_jobs, baton_yield, move_first_to_back,
          check_moved, RACE);
    SWEEP("work", "run against cancel and reuse", one_job, baton_yield, reuse_first, check_reused,
          RACE);
}

TEST(a_wait_for_a_job_ends_when_it_has_run_or_been_taken_back)
{
    SWEEP("work", "wait against cancel", one_job, await_first, withdraw_first, check_jobs, RACE);
    SWEEP("work", "wait for a cancel", job_and_no_worker, await_first, withdraw_first, check_jobs);
    SWEEP("work", "wait against submit", one_job, await_first, submit_first, check_jobs, RACE);
    SWEEP("work", "cancel and wait against submit", running_job, withdraw_first_and_wait,
          submit_first, check_withdrawn, RACE);
}

TEST(a_timer_runs_once_unless_it_is_stopped)
{
    SWEEP("work", "timer against stop", one_timer, stop_timer, NULL, check_timer, RACE);
    SWEEP("work", "start a timer against submit", one_worker, start_due_timer, submit_second,
          check_timer);
}

TEST(nothing_waits_while_a_worker_is_idle)
{
    SWEEP("workers", "both submit", two_workers, submit_and_yield, submit_second, check_jobs);
    SWEEP("workers", "a due timer against submit", two_workers_and_due_timer, baton_yield,
          submit_first, check_timer);
}

/* Either may be the one that is woken next, or that keeps the time. */
TEST(a_cancelled_worker_leaves_its_work_to_the_other)
{
    for (victim = 0; victim < 2; victim++) {
        const char *subject = victim ? "second worker" : "first worker";

        SWEEP(subject, "cancel against submit", two_workers_and_timer, cancel_worker_and_yield,
              submit_first, check_other_worker_did_all);
        SWEEP(subject, "cancel against the timer", two_workers_and_timer, cancel_worker, NULL,
              check_other_worker_did_all);
    }
}
