/* What is particular to semaphores. */

#include "test.h"

BATON_SEM_DEFINE(limited, 1, 2);
static baton_sem sem;

TEST(a_semaphore_counts_up_to_its_limit)
{
    EXPECT_OK(baton_sem_give(&limited));
    EXPECT_EQ(baton_sem_give(&limited), BATON_FULL);
    EXPECT_EQ(baton_sem_count(&limited), 2);
    baton_sem_init(&sem, BATON_SEM_UNLIMITED, BATON_SEM_UNLIMITED);
    EXPECT_EQ(baton_sem_give(&sem), BATON_FULL);
    baton_sem_init(&sem, 0, 2);
}

static int take(void *unused)
{
    (void)unused;
    return baton_sem_take(&sem, BATON_FOREVER);
}

static void give_three(void *unused)
{
    (void)unused;
    EXPECT_OK(baton_sem_give(&sem));
    EXPECT_OK(baton_sem_give(&sem));
    EXPECT_EQ(baton_sem_give(&sem), BATON_FULL);
    EXPECT_OK(baton_sem_take(&limited, BATON_NO_WAIT));
}

TEST(a_handlers_permits_reach_as_many_waiters)
{
    baton_task *tasks[] = {spawn(take, NULL, HIGH), spawn(take, NULL, HIGH),
                           spawn(take, NULL, HIGH)};

    baton_yield();
    in_handler(give_three, NULL);
    EXPECT_OK(baton_sem_give(&sem));
    for (size_t i = 0; i < COUNT(tasks); i++)
        EXPECT_OK(join(tasks[i]));
    EXPECT_EQ(baton_sem_count(&sem), 0);
}

static int take_for_a_millisecond(void *unused)
{
    (void)unused;
    return baton_sem_take(&sem, baton_after_ms(1));
}

TEST(a_tasks_permit_stays_here_if_the_waiters_alarm_has_already_rung)
{
    baton_task *late = spawn(take_for_a_millisecond, NULL, HIGH);

    baton_yield();
    spin_us(1500);
    EXPECT_OK(baton_sem_give(&sem));
    EXPECT_EQ(join(late), BATON_TIMED_OUT);
    EXPECT_OK(baton_sem_take(&sem, BATON_NO_WAIT));
}
