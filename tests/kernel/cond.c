/* What is particular to conditions. */

#include "test.h"

static baton_sem sem;
static baton_mutex mutex;
static baton_cond cond;

static int await_condition(void *name)
{
    EXPECT_OK(baton_mutex_lock(&mutex, BATON_FOREVER));

    baton_status status = baton_cond_wait(&cond, &mutex, baton_after_ms(5));

    EXPECT(baton_mutex_owner(&mutex) == baton_task_self());
    note(as_int(name));
    baton_mutex_unlock(&mutex);
    return status;
}

TEST(a_signal_wakes_one_waiter_and_a_broadcast_all)
{
    baton_cond_signal(&cond);
    spawn(await_condition, as_pointer('a'), LOW);
    spawn(await_condition, as_pointer('b'), HIGH);
    spawn(await_condition, as_pointer('c'), LOW);
    let_others_run();
    baton_cond_signal(&cond);
    let_others_run();
    EXPECT_NOTES("b");
    baton_cond_broadcast(&cond);
    let_others_run();
    EXPECT_NOTES("ac");
}

TEST(a_condition_gives_the_mutex_back_after_a_timeout_or_a_cancel)
{
    baton_task *late = spawn(await_condition, as_pointer('l'), HIGH);
    baton_task *cancelled = spawn(await_condition, as_pointer('c'), HIGH);

    baton_yield();
    EXPECT_OK(baton_mutex_lock(&mutex, BATON_NO_WAIT));
    baton_task_cancel(cancelled);
    baton_sleep_ms(10);
    EXPECT_NOTES("");
    baton_mutex_unlock(&mutex);
    EXPECT_EQ(join(late), BATON_TIMED_OUT);
    EXPECT_EQ(join(cancelled), BATON_CANCELLED);
}

static int signal_condition(void *unused)
{
    (void)unused;
    baton_cond_signal(&cond);
    return 0;
}

TEST(no_signal_is_lost_to_a_more_urgent_task_that_was_ready_at_the_call)
{
    baton_case cases[] = {baton_case_sem_take(&sem), baton_case_cond_wait(&cond)};
    size_t chosen;

    spawn(signal_condition, NULL, HIGH);
    EXPECT_OK(baton_cond_wait(&cond, NULL, baton_after_ms(1)));
    spawn(signal_condition, NULL, HIGH);
    EXPECT_OK(baton_select(cases, 2, &chosen, baton_after_ms(1)));
    EXPECT_EQ(chosen, 1);
}

static int give_and_sleep(void *unused)
{
    (void)unused;
    baton_sem_give(&sem);
    return baton_sleep_us(500);
}

static int note_running(void *unused)
{
    (void)unused;
    note('e');
    return 0;
}

TEST(a_wait_whose_deadline_has_passed_keeps_its_turn_though_the_alarm_is_unanswered)
{
    spawn(give_and_sleep, NULL, NORMAL);
    EXPECT_OK(baton_sem_take(&sem, baton_after_ms(5)));
    spawn(note_running, NULL, NORMAL);
    spin_us(1000);
    EXPECT_EQ(baton_cond_wait(&cond, NULL, baton_after_ticks(0)), BATON_TIMED_OUT);
    EXPECT_NOTES("");
}
