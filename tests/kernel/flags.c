/* What is particular to flags. */

#include "test.h"

static baton_flags flags;

static int await_flags(void *mode_and_bits)
{
    uint32_t matched = 0;

    baton_flags_wait(&flags, as_int(mode_and_bits) & 0xff, as_int(mode_and_bits) >> 8, &matched,
                     BATON_FOREVER);
    note('0' + (int)matched);
    return 0;
}

static void spawn_flag_waiter(unsigned mode, uint32_t bits)
{
    spawn(await_flags, as_pointer(mode << 8 | bits), HIGH);
    baton_yield();
}

TEST(flags_wake_each_waiter_that_they_satisfy_whatever_its_place)
{
    spawn_flag_waiter(BATON_FLAGS_ALL, 7);
    spawn_flag_waiter(BATON_FLAGS_ANY, 3);
    spawn_flag_waiter(BATON_FLAGS_ANY | BATON_FLAGS_CLEAR, 6);
    spawn_flag_waiter(BATON_FLAGS_ANY, 2);
    baton_flags_set(&flags, 3);
    baton_yield();
    EXPECT_NOTES("32");
    EXPECT_EQ(baton_flags_bits(&flags), 1);
    EXPECT_OK(baton_flags_wait(&flags, 1, BATON_FLAGS_ANY, NULL, BATON_NO_WAIT));
    baton_flags_set(&flags, 6);
    baton_flags_clear(&flags, 5);
    baton_yield();
    EXPECT_NOTES("72");
    EXPECT_EQ(baton_flags_bits(&flags), 2);
}

static int select_on_two_flags(void *unused)
{
    baton_case cases[] = {baton_case_flags_wait(&flags, 1, BATON_FLAGS_CLEAR, NULL),
                          baton_case_flags_wait(&flags, 2, BATON_FLAGS_CLEAR, NULL)};
    size_t chosen;

    (void)unused;
    EXPECT_OK(baton_select(cases, 2, &chosen, BATON_FOREVER));
    return (int)chosen;
}

TEST(a_select_with_two_cases_on_one_object_completes_only_one)
{
    baton_flags_clear(&flags, UINT32_MAX);

    baton_task *a = spawn(select_on_two_flags, NULL, HIGH);
    baton_task *b = spawn(select_on_two_flags, NULL, HIGH);

    baton_yield();
    baton_flags_set(&flags, 3);
    EXPECT_EQ(join(a), 0);
    EXPECT_EQ(join(b), 1);

    baton_flags_set(&flags, 3);
    EXPECT_EQ(select_on_two_flags(NULL), 0);
    EXPECT_EQ(baton_flags_bits(&flags), 2);
}
