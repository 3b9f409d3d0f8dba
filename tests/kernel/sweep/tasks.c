/*
 * The switch, idling, the alarm, and what only tasks use. The handler wakes a bystander, so that a
 * delivery and a more urgent task break into each of them.
 */

#include "scene.h"

static baton_sem bell;
static baton_mutex mutex;
static baton_cond cond;
static baton_task *other;
static baton_status outcome;
static int steps;

BATON_CORO_DEFINE(coro, TEST_STACK);

static void ring(void)
{
    CHECK_OK(baton_sem_give(&bell));
}
static void await_bell(void)
{
    CHECK_OK(baton_sem_take(&bell, BATON_FOREVER));
}
static void start(void (*part)(void))
{
    other = cast(part, HIGH);
    baton_yield();
}
static void alone(void)
{
    baton_sem_init(&bell, 0, 1);
    steps = 0;
    outcome = BATON_FULL;
}
static void bystander(void)
{
    alone();
    start(await_bell);
}

static void check_ended(void)
{
    CHECK_EQ(unfinished(), 0);
    CHECK_EQ(baton_sem_count(&bell), 0);
    CHECK(!baton_mutex_owner(&mutex));
    CHECK_EQ(baton_task_priority(baton_task_self()), NORMAL);
}

static void check_two_steps(void)
{
    CHECK_EQ(steps, 2);
    check_ended();
}
static void check_race(baton_status first, baton_status second)
{
    CHECK(outcome == first || outcome == second);
    won(outcome == first);
    check_ended();
}
static void check_timeout_race(void)
{
    check_race(BATON_OK, BATON_TIMED_OUT);
}

static void take_turns(void)
{
    steps++;
    baton_yield();
}
static void equal_task(void)
{
    bystander();
    cast(take_turns, NORMAL);
}
static void sleep_until_swept_deadline(void)
{
    outcome = baton_sleep_until(baton_sweep_deadline());
}
static void sleeper(void)
{
    alone();
    start(sleep_until_swept_deadline);
}
static void sleeper_and_equal_task(void)
{
    sleeper();
    cast(take_turns, NORMAL);
}

static void *count_and_yield(void *value)
{
    steps++;
    value = baton_coro_yield((char *)value + 1);
    steps++;
    return (char *)value + 1;
}

static void fresh_coro(void)
{
    bystander();
    baton_coro_prepare(&coro, count_and_yield);
}

static void resume_twice(void)
{
    CHECK_EQ(as_int(baton_coro_resume(&coro, as_pointer(10))), 11);
    CHECK_EQ(as_int(baton_coro_resume(&coro, as_pointer(20))), 21);
}

TEST(a_switch_keeps_registers_and_values)
{
    SWEEP("switch", "yield", equal_task, take_turns, ring, check_two_steps);
    SWEEP("switch", "yield against the timer", sleeper_and_equal_task, take_turns, NULL,
          check_two_steps);
    SWEEP("switch", "resume and coroutine yield", fresh_coro, resume_twice, ring, check_two_steps);
}

static void nap(void)
{
    baton_deadline deadline = baton_after_us(1);

    CHECK_OK(baton_sleep_until(deadline));
    CHECK(baton_now() >= deadline.ticks);
}

static void cancel_other(void)
{
    CHECK_OK(baton_checkpoint());
    baton_task_cancel(other);
    baton_yield();
}
static void check_cancel_race(void)
{
    check_race(BATON_OK, BATON_CANCELLED);
}

TEST(idle_and_the_alarm_miss_nothing)
{
    SWEEP("idle", "with no deadline", alone, await_bell, ring, check_ended, .unguarded = true);
    SWEEP("alarm", "arm, idle and ring", bystander, nap, ring, check_ended, .sleep_ns = 2000);
    SWEEP("alarm", "timer against cancel", sleeper, cancel_other, NULL, check_cancel_race, RACE);
}

static void lock(void)
{
    CHECK_OK(baton_mutex_lock(&mutex, BATON_FOREVER));
}
static void unlock(void)
{
    baton_mutex_unlock(&mutex);
    baton_yield();
}
static void step_locked(void)
{
    lock();
    steps++;
    unlock();
}
static void hold_across_yield(void)
{
    lock();
    baton_task_set_priority(baton_task_self(), LOW);
    baton_yield();
    steps++;
    unlock();
}
static void held_by_low_task(void)
{
    bystander();
    start(hold_across_yield);
}
static void step_after_bell(void)
{
    await_bell();
    step_locked();
}
static void contender(void)
{
    alone();
    start(step_after_bell);
}
static void step_across_yield(void)
{
    lock();
    baton_yield();
    steps++;
    unlock();
}

static void lock_by_swept_deadline(void)
{
    outcome = baton_mutex_lock(&mutex, baton_sweep_deadline());
    CHECK_EQ(baton_mutex_owner(&mutex) == baton_task_self(), outcome == BATON_OK);
    if (outcome == BATON_OK)
        unlock();
}

static void timed_locker(void)
{
    alone();
    lock();
    start(lock_by_swept_deadline);
}
static void checkpoint_and_unlock(void)
{
    CHECK_OK(baton_checkpoint());
    unlock();
}

TEST(a_mutex_has_one_owner_and_ends_its_boost)
{
    SWEEP("mutex", "wait, boost and hand-over", held_by_low_task, step_locked, ring,
          check_two_steps);
    SWEEP("mutex", "a woken task contends", contender, step_across_yield, ring, check_two_steps);
    SWEEP("mutex", "timer against unlock", timed_locker, checkpoint_and_unlock, NULL,
          check_timeout_race, RACE);
}

static void await_cond_until(baton_deadline deadline)
{
    lock();
    outcome = baton_cond_wait(&cond, &mutex, deadline);
    CHECK(baton_mutex_owner(&mutex) == baton_task_self());
    steps++;
    unlock();
}

static void await_cond(void)
{
    await_cond_until(BATON_FOREVER);
    CHECK_OK(outcome);
}
static void await_cond_by_swept_deadline(void)
{
    await_cond_until(baton_sweep_deadline());
}
static void signal_cond(void)
{
    lock();
    steps++;
    baton_cond_signal(&cond);
    unlock();
}
static void broadcast_cond(void)
{
    baton_cond_broadcast(&cond);
    baton_yield();
}
static void low_signaller(void)
{
    bystander();
    cast(signal_cond, LOW);
}
static void two_cond_waiters(void)
{
    bystander();
    start(await_cond);
    start(await_cond);
}
static void timed_cond_waiter(void)
{
    alone();
    start(await_cond_by_swept_deadline);
}

TEST(a_condition_wakes_its_waiters_with_the_mutex)
{
    SWEEP("condition", "wait and signal", low_signaller, await_cond, ring, check_two_steps);
    SWEEP("condition", "broadcast", two_cond_waiters, broadcast_cond, ring, check_two_steps);
    SWEEP("condition", "timer against signal", timed_cond_waiter, signal_cond, NULL,
          check_timeout_race, RACE);
}

static void step(void)
{
    steps++;
}
static void join_other(void)
{
    CHECK_OK(baton_task_join(other, NULL, BATON_FOREVER));
    steps++;
}
static void spawn_and_join(void)
{
    other = cast(step, LOW);
    join_other();
}
static void step_when_rung(void)
{
    await_bell();
    step();
}
static void task_awaiting_bell(void)
{
    alone();
    start(step_when_rung);
}

TEST(a_task_that_exits_wakes_its_joiner)
{
    SWEEP("task", "spawn, exit and join", bystander, spawn_and_join, ring, check_two_steps);
    SWEEP("task", "join against exit", task_awaiting_bell, join_other, ring, check_two_steps);
}

static baton_group group;
static int group_result;

BATON_TASK_DEFINE(member, TEST_STACK);

#define MEMBER_RESULT 7

static int await_bell_as_member(void *unused)
{
    (void)unused;
    outcome = baton_sem_take(&bell, BATON_FOREVER);
    steps++;
    return MEMBER_RESULT;
}

static void member_awaiting_bell(void)
{
    alone();
    group_result = 0;
    baton_group_spawn(&group, &member, await_bell_as_member, NULL, HIGH);
    baton_yield();
}

static void await_group(void)
{
    CHECK_OK(baton_group_wait(&group, &group_result, baton_after_ms(1)));
    CHECK_EQ(steps, 1);
}
static void stop_group(void)
{
    group_result = baton_group_stop(&group);
    CHECK_EQ(steps, 1);
}
static void await_group_by_swept_deadline(void)
{
    baton_status status = baton_group_wait(&group, &group_result, baton_sweep_deadline());

    CHECK(status == BATON_OK || status == BATON_TIMED_OUT);
    CHECK_EQ(group_result, status == BATON_OK ? MEMBER_RESULT : 0);
    won(status == BATON_OK);
}
static void timed_group_waiter(void)
{
    member_awaiting_bell();
    start(await_group_by_swept_deadline);
    ring();
}

static void check_group_ended(void)
{
    CHECK_EQ(group_result, MEMBER_RESULT);
    CHECK_EQ(baton_group_stop(&group), MEMBER_RESULT);
    check_ended();
}

/* A member that was cancelled first has left the permit. */
static void check_group_stopped(void)
{
    CHECK_EQ(group_result, MEMBER_RESULT);
    CHECK_EQ(baton_sem_take(&bell, BATON_NO_WAIT) == BATON_OK, outcome == BATON_CANCELLED);
    CHECK_EQ(baton_group_stop(&group), 0);
    check_cancel_race();
}

static void check_group_timeout_race(void)
{
    CHECK_EQ(baton_group_stop(&group), MEMBER_RESULT);
    check_ended();
}

TEST(a_group_ends_with_its_last_member)
{
    SWEEP("group", "wait against exit", member_awaiting_bell, await_group, ring, check_group_ended);
    SWEEP("group", "stop against a member's wake", member_awaiting_bell, stop_group, ring,
          check_group_stopped, RACE);
    SWEEP("group", "timer against exit", timed_group_waiter, baton_yield, NULL,
          check_group_timeout_race, RACE);
}
