#include "test.h"

#include <string.h>

static baton_sem sem, other_sem;
static baton_mutex mutex;
static baton_cond cond;
static baton_deadline deadline;
static bool resumed;

static baton_task *start(baton_task_entry *entry, int name, baton_deadline until)
{
    baton_task *task = spawn(entry, as_pointer(name), HIGH);

    deadline = until;
    baton_yield();
    return task;
}

static baton_task *start_suspended(baton_task_entry *entry, int name, baton_deadline until)
{
    baton_task *task = start(entry, name, until);

    EXPECT_OK(baton_task_suspend(task));
    return task;
}

static int note_name(void *name)
{
    note(as_int(name));
    return 0;
}

static int take(void *name)
{
    baton_status status = baton_sem_take(&sem, deadline);

    note(as_int(name));
    return status;
}

static int suspend_itself(void *name)
{
    baton_status status = baton_task_suspend(baton_task_self());

    note(as_int(name));
    return status;
}

static void resume(void *task)
{
    resumed = baton_task_resume(task);
}

static void expect_running(void *task)
{
    EXPECT_EQ(baton_task_state(task), BATON_TASK_RUNNING);
}

TEST(the_state_follows_a_task_through_its_life)
{
    baton_task *task = new_task();
    char row[80];

    expect_running(baton_task_self());
    in_handler(expect_running, baton_task_self());
    EXPECT_EQ(baton_task_state(task), BATON_TASK_UNUSED);
    deadline = BATON_FOREVER;
    baton_task_spawn(task, take, NULL, HIGH);
    EXPECT_EQ(baton_task_state(task), BATON_TASK_READY);
    baton_yield();
    EXPECT_EQ(baton_task_state(task), BATON_TASK_WAITING);
    baton_task_suspend(task);
    EXPECT_EQ(baton_task_state(task), BATON_TASK_SUSPENDED);
    baton_task_describe(task, row, sizeof row);
    EXPECT_TEXT(strrchr(row, ' '), " suspended");
    baton_task_cancel(task);
    baton_yield();
    EXPECT_EQ(baton_task_state(task), BATON_TASK_ENDED);
    EXPECT_OK(baton_task_suspend(task));
    EXPECT(!baton_task_resume(task));
    join(task);
    EXPECT_EQ(baton_task_state(task), BATON_TASK_UNUSED);
}

TEST(a_ready_task_does_not_run_until_one_resume_and_then_goes_last)
{
    baton_task *first = spawn(note_name, as_pointer('a'), NORMAL);

    EXPECT(!baton_task_resume(first));
    baton_task_suspend(first);
    baton_task_suspend(first);
    baton_sleep_ms(30);
    spawn(note_name, as_pointer('b'), NORMAL);
    EXPECT(baton_task_resume(first));
    note('m');
    baton_yield();
    EXPECT_NOTES("mba");
}

TEST(a_task_can_suspend_itself_and_a_handler_can_resume_it)
{
    baton_task *stays = start(suspend_itself, 's', BATON_FOREVER);
    baton_task *task = start(suspend_itself, 'a', BATON_FOREVER);

    in_handler(resume, task);
    EXPECT(resumed);
    in_handler(resume, task);
    EXPECT(!resumed);
    note('m');
    EXPECT_OK(join(task));
    EXPECT_NOTES("ma");
    baton_task_cancel(stays);
    EXPECT_EQ(join(stays), BATON_CANCELLED);
}

TEST(a_waiter_takes_nothing_until_it_is_resumed)
{
    baton_task *first = start_suspended(take, 'a', BATON_FOREVER);

    start(take, 'b', BATON_FOREVER);
    baton_sem_give(&sem);
    baton_sem_give(&sem);
    baton_yield();
    EXPECT_NOTES("b");
    EXPECT_EQ(baton_sem_count(&sem), 1);
    baton_task_resume(first);
    EXPECT_EQ(baton_sem_count(&sem), 0);
    EXPECT_OK(join(first));
}

TEST(a_resumed_waiter_arrives_anew)
{
    baton_task *first = start(take, 'a', BATON_FOREVER);

    start(take, 'b', BATON_FOREVER);
    baton_task_suspend(first);
    baton_task_resume(first);
    baton_sem_give(&sem);
    baton_sem_give(&sem);
    baton_yield();
    EXPECT_NOTES("ba");
}

TEST(a_deadline_stands_but_loses_to_what_is_there_at_the_resume)
{
    baton_task *task = start_suspended(take, 'a', baton_after_ms(5));

    baton_sleep_ms(1);
    baton_task_resume(task);
    EXPECT_EQ(join(task), BATON_TIMED_OUT);
    EXPECT_RANGE(baton_now() - deadline.ticks, 0, baton_ticks_from_us(500));

    for (int permits = 0; permits < 2; permits++) {
        baton_task_spawn(task, take, NULL, HIGH);
        deadline = baton_after_ms(1);
        baton_yield();
        baton_task_suspend(task);
        baton_sleep_ms(2);
        EXPECT_EQ(baton_task_state(task), BATON_TASK_SUSPENDED);
        if (permits)
            baton_sem_give(&sem);
        baton_task_resume(task);
        EXPECT_EQ(baton_task_state(task), BATON_TASK_READY);
        EXPECT_EQ(join(task), permits ? BATON_OK : BATON_TIMED_OUT);
    }
}

TEST(a_wait_that_has_ended_keeps_its_outcome_through_a_suspension_and_a_cancel)
{
    for (int given = 0; given < 2; given++) {
        baton_task *task = start(take, 'a', baton_after_us(500));

        if (given)
            baton_sem_give(&sem);
        spin_us(600);
        baton_task_suspend(task);
        baton_task_cancel(task);
        EXPECT_EQ(join(task), given ? BATON_OK : BATON_TIMED_OUT);
    }
}

static int take_under_shield(void *name)
{
    baton_shield_begin();
    return take(name);
}

TEST(a_cancel_ends_a_suspension_and_prevents_one_except_under_a_shield)
{
    baton_task *task = start_suspended(take, 'a', BATON_FOREVER);

    baton_task_cancel(task);
    EXPECT_EQ(baton_task_suspend(task), BATON_CANCELLED);
    EXPECT_EQ(join(task), BATON_CANCELLED);

    task = start_suspended(take_under_shield, 'b', BATON_FOREVER);
    baton_task_cancel(task);
    EXPECT_EQ(baton_task_state(task), BATON_TASK_SUSPENDED);
    baton_sem_give(&sem);
    baton_task_resume(task);
    EXPECT_OK(join(task));
}

static int lock_and_unlock(void *unused)
{
    baton_status status = baton_mutex_lock(&mutex, BATON_FOREVER);

    (void)unused;
    if (status == BATON_OK) {
        baton_yield();
        baton_mutex_unlock(&mutex);
    }
    return status;
}

TEST(a_suspended_waiter_lends_no_priority_and_is_not_handed_the_mutex)
{
    baton_mutex_lock(&mutex, BATON_FOREVER);

    baton_task *task = start_suspended(lock_and_unlock, 0, BATON_FOREVER);

    EXPECT_EQ(baton_task_priority(baton_task_self()), NORMAL);
    baton_task_resume(task);
    EXPECT_EQ(baton_task_priority(baton_task_self()), HIGH);
    baton_task_suspend(task);
    baton_mutex_unlock(&mutex);
    EXPECT(!baton_mutex_owner(&mutex));
    baton_task_resume(task);
    EXPECT(baton_mutex_owner(&mutex) == task);
    EXPECT_OK(join(task));
}

TEST(a_suspended_owner_keeps_the_mutex_and_inherits)
{
    baton_task *owner = spawn(lock_and_unlock, NULL, NORMAL);

    baton_yield();
    baton_task_suspend(owner);

    baton_task *waiter = start(lock_and_unlock, 0, BATON_FOREVER);

    EXPECT(baton_mutex_owner(&mutex) == owner);
    EXPECT_EQ(baton_task_priority(owner), HIGH);
    EXPECT_EQ(baton_task_state(owner), BATON_TASK_SUSPENDED);
    baton_task_resume(owner);
    EXPECT_OK(join(waiter));
}

static int select_twice(void *unused)
{
    baton_case cases[] = {baton_case_sem_take(&sem), baton_case_sem_take(&other_sem)};
    size_t chosen;

    (void)unused;
    for (int i = 0; i < 2; i++) {
        baton_select(cases, 2, &chosen, BATON_FOREVER);
        note('0' + (int)chosen);
    }
    return baton_select(cases, 2, NULL, BATON_NO_WAIT);
}

TEST(a_select_leaves_all_its_objects_and_its_cases_can_be_used_again)
{
    baton_task *task = start_suspended(select_twice, 0, BATON_FOREVER);

    baton_sem_give(&other_sem);
    EXPECT_EQ(baton_sem_count(&other_sem), 1);
    baton_task_resume(task);
    baton_yield();
    baton_task_suspend(task);
    baton_task_cancel(task);
    EXPECT_EQ(join(task), BATON_WOULD_BLOCK);
    EXPECT_NOTES("12");
}

BATON_QUEUE_DEFINE(mailbox, int, 1);

static int peek(void *unused)
{
    int message = 0;

    (void)unused;
    EXPECT_OK(baton_queue_peek(&mailbox, &message, BATON_FOREVER));
    return message;
}

TEST(a_resumed_peek_is_still_a_peek)
{
    baton_task *task = spawn(peek, NULL, HIGH);

    baton_yield();
    baton_task_suspend(task);
    baton_task_resume(task);
    baton_task_suspend(task);
    baton_queue_overwrite(&mailbox, &(int){7});
    baton_task_resume(task);
    EXPECT_EQ(join(task), 7);
    EXPECT_EQ(baton_queue_count(&mailbox), 1);
}

static int await_cond(void *name)
{
    baton_status status = baton_cond_wait(&cond, NULL, BATON_FOREVER);

    note(as_int(name));
    return status;
}

TEST(a_signal_goes_to_another_waiter_and_the_resume_stands_for_it)
{
    baton_task *first = start_suspended(await_cond, 'a', BATON_FOREVER);

    start(await_cond, 'b', BATON_FOREVER);
    baton_cond_signal(&cond);
    baton_yield();
    EXPECT_NOTES("b");
    baton_task_resume(first);
    EXPECT_OK(join(first));
}
