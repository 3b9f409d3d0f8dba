/* Suspending, resuming and a task on the heap, against a handler and against the timer. */

#include "scene.h"

#include <malloc.h>

static baton_sem bell;
static baton_task *other;
static baton_status outcome;
static bool resumed_by_handler, resumed_by_task;
static int steps;

static void start(void (*part)(void))
{
    baton_sem_init(&bell, 0, 1);
    outcome = BATON_FULL;
    steps = 0;
    resumed_by_handler = resumed_by_task = false;
    other = cast(part, HIGH);
}

static void ring(void)
{
    CHECK_OK(baton_sem_give(&bell));
}
static void resume_in_handler(void)
{
    resumed_by_handler = baton_task_resume(other);
}
static void resume(void)
{
    resumed_by_task = baton_task_resume(other);
}
static void suspend(void)
{
    CHECK_OK(baton_task_suspend(other));
}
static void cancel(void)
{
    baton_task_cancel(other);
}

/* ---- A waiter ---- */

static void await_bell(void)
{
    outcome = baton_sem_take(&bell, BATON_FOREVER);
}
static void select_bell(void)
{
    baton_sem silent = {0};
    baton_case cases[] = {baton_case_sem_take(&silent), baton_case_sem_take(&bell)};

    outcome = baton_select(cases, 2, NULL, baton_after_ms(1000));
}
static void await_bell_by_swept_deadline(void)
{
    outcome = baton_sem_take(&bell, baton_sweep_deadline());
}

static void waiter(void)
{
    start(await_bell);
    baton_yield();
}
static void suspended_waiter(void)
{
    waiter();
    suspend();
}
static void suspended_selector(void)
{
    start(select_bell);
    baton_yield();
    suspend();
}
static void timed_waiter(void)
{
    start(await_bell_by_swept_deadline);
    baton_yield();
}

static void check_served(void)
{
    CHECK_EQ(unfinished(), 0);
    CHECK_OK(outcome);
    CHECK_EQ(baton_sem_count(&bell), 0);
}

/* The permit is the task's if it came first, and otherwise stays until the resume. */
static void check_served_after_resume(void)
{
    CHECK_EQ(baton_task_state(other), BATON_TASK_SUSPENDED);
    won(baton_sem_count(&bell));
    resume();
    let_others_run();
    check_served();
}

static void check_timed_out_after_resume(void)
{
    CHECK_EQ(unfinished(), 1);
    resume();
    let_others_run();
    CHECK_EQ(unfinished(), 0);
    CHECK_EQ(outcome, BATON_TIMED_OUT);
}

TEST(a_waiter_misses_no_permit_and_no_timeout)
{
    SWEEP("suspend", "against a give", waiter, suspend, ring, check_served_after_resume, RACE);
    SWEEP("resume", "against a give", suspended_waiter, resume, ring, check_served);
    SWEEP("resume", "a select against a give", suspended_selector, resume, ring, check_served);
    SWEEP("suspend", "against the timer", timed_waiter, suspend, NULL,
          check_timed_out_after_resume);
}

/* ---- A handler's resume ---- */

static void step(void)
{
    steps++;
}
static void suspend_itself(void)
{
    outcome = baton_task_suspend(baton_task_self());
    step();
}

static void ready_task(void)
{
    start(step);
}
static void suspended_task(void)
{
    ready_task();
    suspend();
}
static void task_about_to_suspend_itself(void)
{
    start(suspend_itself);
}
static void task_that_suspended_itself(void)
{
    task_about_to_suspend_itself();
    baton_yield();
}

static void check_ran_if_resumed(void)
{
    won(resumed_by_handler);
    CHECK_EQ(steps, resumed_by_handler);
    CHECK_EQ(baton_task_state(other), steps ? BATON_TASK_ENDED : BATON_TASK_SUSPENDED);
}
static void check_runs_once(void)
{
    won(steps);
    resume();
    CHECK_EQ(resumed_by_task, !steps);
    let_others_run();
    CHECK_EQ(steps, 1);
}
static void check_resumed_once(void)
{
    won(resumed_by_handler);
    CHECK_EQ(resumed_by_handler + resumed_by_task, 1);
    CHECK_EQ(steps, 1);
}
static void check_cancel_race(void)
{
    won(outcome == BATON_OK);
    CHECK(outcome == BATON_CANCELLED || (outcome == BATON_OK && resumed_by_handler));
    CHECK_EQ(steps, 1);
}

TEST(a_handlers_resume_counts_if_it_says_so)
{
    SWEEP("suspend", "against a resume", ready_task, suspend, resume_in_handler,
          check_ran_if_resumed, RACE);
    SWEEP("suspend", "itself, against a resume", task_about_to_suspend_itself, baton_yield,
          resume_in_handler, check_ran_if_resumed, RACE);
    SWEEP("suspend", "again, against a resume", suspended_task, suspend, resume_in_handler,
          check_runs_once, RACE);
    SWEEP("resume", "against a resume", suspended_task, resume, resume_in_handler,
          check_resumed_once, RACE);
    SWEEP("cancel", "against a resume", task_that_suspended_itself, cancel, resume_in_handler,
          check_cancel_race, RACE);
}

/* ---- A task on the heap ---- */

static size_t heap_before;

static int step_and_end(void *unused)
{
    (void)unused;
    step();
    return 0;
}
static void task_on_the_heap(void)
{
    waiter();
    heap_before = mallinfo().uordblks;
    CHECK(baton_task_spawn_on_heap("heaped", TEST_STACK, step_and_end, NULL, HIGH));
}
static void yield_twice(void)
{
    baton_yield();
    baton_yield();
}
static void check_freed(void)
{
    CHECK_EQ(steps, 1);
    CHECK_EQ(mallinfo().uordblks, heap_before);
    check_served();
}

TEST(a_task_on_the_heap_is_freed_once)
{
    SWEEP("heap", "exit and free", task_on_the_heap, yield_twice, ring, check_freed);
}
