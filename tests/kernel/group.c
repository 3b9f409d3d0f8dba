/* Task groups. */

#include "test.h"

static baton_group group;

static int sleep_and_return(void *ms)
{
    return baton_sleep_ms(as_int(ms)) == BATON_OK ? as_int(ms) : -1;
}

TEST(a_group_is_waited_for_as_one_and_keeps_its_first_failure)
{
    int result = 99;

    EXPECT_OK(baton_group_wait(&group, &result, BATON_NO_WAIT));
    EXPECT_EQ(result, 0);
    for (const char *ms = "502"; *ms; ms++)
        baton_group_spawn(&group, new_task(), sleep_and_return, as_pointer(*ms - '0'), LOW);
    EXPECT_EQ(baton_group_wait(&group, NULL, baton_after_ms(4)), BATON_TIMED_OUT);
    EXPECT_OK(baton_group_wait(&group, &result, BATON_FOREVER));
    EXPECT_EQ(result, 2);
    EXPECT_EQ(baton_group_stop(&group), 2);
}

TEST(cancelling_a_group_reaches_present_and_future_members_only)
{
    baton_task *outsider = spawn(sleep_and_return, as_pointer(3), LOW), *late = new_task();

    baton_group_spawn(&group, new_task(), sleep_and_return, as_pointer(1000), HIGH);
    baton_yield();
    baton_group_cancel(&group);
    baton_group_spawn(&group, late, sleep_and_return, as_pointer(1000), HIGH);
    EXPECT(baton_task_is_cancelled(late));
    EXPECT_EQ(baton_group_stop(&group), -1);
    EXPECT_EQ(join(outsider), 3);

    baton_group_spawn(&group, late, sleep_and_return, as_pointer(1), HIGH);
    EXPECT(!baton_task_is_cancelled(late));
    EXPECT_EQ(baton_group_stop(&group), -1);
}

static int clean_up_slowly(void *unused)
{
    (void)unused;
    baton_sleep_until(BATON_FOREVER);
    baton_shield_begin();
    baton_sleep_ms(1);
    baton_shield_end();
    note('c');
    return 0;
}

static int supervise(void *child)
{
    baton_group children = {0};

    baton_group_spawn(&children, child, clean_up_slowly, NULL, LOW);
    EXPECT_EQ(baton_group_wait(&children, NULL, BATON_FOREVER), BATON_CANCELLED);
    baton_group_stop(&children);
    note('p');
    return 0;
}

TEST(a_cancelled_parent_outlives_its_children)
{
    baton_task *parent = spawn(supervise, new_task(), HIGH);

    let_others_run();
    baton_task_cancel(parent);
    join(parent);
    EXPECT_NOTES("cp");
}

TEST(a_member_that_is_detached_stays_in_its_group)
{
    baton_group own = {0};
    baton_task *member = new_task();
    int result = 0;

    baton_group_spawn(&own, member, sleep_and_return, as_pointer(2), LOW);
    baton_task_detach(member);
    EXPECT_OK(baton_group_wait(&own, &result, baton_after_ms(100)));
    EXPECT_EQ(result, 2);
}
