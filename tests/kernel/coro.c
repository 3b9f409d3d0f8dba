#include "test.h"

#include <errno.h>

BATON_CORO_DEFINE(first, TEST_STACK);
BATON_CORO_DEFINE(second, TEST_STACK);

static void *double_twice(void *value)
{
    value = baton_coro_yield(as_pointer(2 * as_int(value)));
    return as_pointer(2 * as_int(value));
}

TEST(values_pass_both_ways_and_the_result_comes_last)
{
    baton_coro_prepare(&first, double_twice);
    EXPECT_EQ(as_int(baton_coro_resume(&first, as_pointer(3))), 6);
    EXPECT_EQ(as_int(baton_coro_resume(&first, as_pointer(50))), 100);
}

static void *check_from_inside(void *root)
{
    EXPECT_EQ(baton_coro_state(&second), BATON_CORO_RUNNING);
    EXPECT_EQ(baton_coro_state(&first), BATON_CORO_ACTIVE);
    EXPECT_EQ(baton_coro_state(root), BATON_CORO_ACTIVE);
    EXPECT_TEXT(baton_coro_name(baton_coro_self()), "second");
    return baton_coro_yield(NULL);
}

static void *resume_second(void *value)
{
    return baton_coro_resume(&second, value);
}

TEST(status_follows_the_life_of_a_coroutine)
{
    EXPECT_EQ(baton_coro_state(&second), BATON_CORO_FINISHED);
    baton_coro_prepare(&first, resume_second);
    baton_coro_prepare(&second, check_from_inside);
    EXPECT_EQ(baton_coro_state(&first), BATON_CORO_SUSPENDED);
    baton_coro_resume(&first, baton_coro_self());
    EXPECT_EQ(baton_coro_state(&first), BATON_CORO_FINISHED);
    EXPECT_EQ(baton_coro_state(&second), BATON_CORO_SUSPENDED);
    EXPECT_TEXT(baton_coro_name(baton_coro_self()), "main");
}

TEST(a_finished_or_suspended_coroutine_can_start_again)
{
    for (int i = 1; i <= 3; i++) {
        baton_coro_prepare(&first, double_twice);
        EXPECT_EQ(as_int(baton_coro_resume(&first, as_pointer(i))), 2 * i);
        if (i == 2)
            baton_coro_resume(&first, NULL);
    }
}

#define LINKS 8

static baton_coro chain[LINKS];
static unsigned char chain_stacks[LINKS][TEST_STACK / 3];

static void prepare_chain(baton_coro_body *body)
{
    for (int i = 0; i < LINKS; i++) {
        /* Bases and sizes of every alignment. */
        baton_coro_init(&chain[i], "link", chain_stacks[i] + i, sizeof *chain_stacks - 2 * i - 1);
        baton_coro_prepare(&chain[i], body);
    }
}

static void *add_one_below(void *value)
{
    baton_coro *next = baton_coro_self() + 1;

    for (;;) {
        if (next != chain + LINKS)
            value = baton_coro_resume(next, value);
        value = baton_coro_yield((char *)value + 1);
    }
    return NULL;
}

TEST(resumes_nest_on_small_stacks)
{
    prepare_chain(add_one_below);
    EXPECT_EQ(as_int(baton_coro_resume(chain, as_pointer(100))), 100 + LINKS);
    EXPECT_EQ(as_int(baton_coro_resume(chain, as_pointer(200))), 200 + LINKS);
}

static baton_coro *origin;

static void *pass_on(void *value)
{
    baton_coro *next = baton_coro_self() + 1;

    for (;;)
        value = baton_coro_transfer(next == chain + LINKS ? origin : next, (char *)value + 1);
    return NULL;
}

TEST(transfers_go_round_a_ring_that_includes_the_task)
{
    origin = baton_coro_self();
    prepare_chain(pass_on);
    for (int lap = 0; lap < 3; lap++)
        EXPECT_EQ(as_int(baton_coro_transfer(chain, as_pointer(lap))), lap + LINKS);
}

static void *detour(void *value)
{
    origin = baton_coro_self();
    return baton_coro_yield(baton_coro_transfer(chain, value));
}

TEST(a_resumed_coroutine_can_transfer_away_come_back_and_yield)
{
    prepare_chain(pass_on);
    baton_coro_prepare(&first, detour);
    EXPECT_EQ(as_int(baton_coro_resume(&first, as_pointer(1))), 1 + LINKS);
}

/* Clang works out errno's address once for a whole function, so there it takes one of its own. */
#ifdef __clang__
__attribute__((noinline))
#endif
static void
set_errno(int value)
{
    errno = value;
}

static void *set_errno_forever(void *value)
{
    for (;;) {
        set_errno(as_int(value));
        value = baton_coro_yield(baton_task_self());
    }
    return NULL;
}

static int resume_and_give_errno(void *value)
{
    EXPECT(baton_coro_resume(&first, value) == baton_task_self());
    return errno;
}

TEST(a_coroutine_shares_the_errno_of_whichever_task_resumes_it)
{
    baton_coro_prepare(&first, set_errno_forever);
    EXPECT_EQ(resume_and_give_errno(as_pointer(EDOM)), EDOM);
    EXPECT_EQ(join(spawn(resume_and_give_errno, as_pointer(ERANGE), NORMAL)), ERANGE);
    EXPECT_EQ(errno, EDOM);
}

static void *sleep_inside(void *value)
{
    note('a');
    EXPECT_OK(baton_sleep_ms(1));
    note('c');
    EXPECT(baton_coro_self() == &first);
    return value;
}

static int note_b(void *unused)
{
    (void)unused;
    note('b');
    EXPECT_EQ(baton_coro_state(&first), BATON_CORO_ACTIVE);
    return 0;
}

TEST(a_coroutine_that_blocks_blocks_its_task)
{
    spawn(note_b, NULL, LOW);
    baton_coro_prepare(&first, sleep_inside);
    baton_coro_resume(&first, NULL);
    note('d');
    EXPECT_NOTES("abcd");
}

static void resume_first(void *result)
{
    *(int *)result = as_int(baton_coro_resume(&first, as_pointer(21)));
}

TEST(a_handler_can_resume_a_coroutine)
{
    int result = 0;

    baton_coro_prepare(&first, double_twice);
    in_handler(resume_first, &result);
    EXPECT_EQ(result, 42);
}

static void describe_own_stack(void *unused)
{
    (void)unused;
    EXPECT(baton_coro_name(baton_coro_self()));
    if (baton_coro_name(baton_coro_self()))
        EXPECT_TEXT(baton_coro_name(baton_coro_self()), "interrupts");
    EXPECT_EQ(baton_coro_stack_use(baton_coro_self()).size, baton_irq_stack_use().size);
}

TEST(the_handlers_stack_has_a_name_and_a_size_with_or_without_checks)
{
    in_handler(describe_own_stack, NULL);
    EXPECT_RANGE(baton_irq_stack_use().size, 256, 1 << 20);
}

static void *exit_inside(void *unused)
{
    (void)unused;
    baton_task_exit(7);
}

static void *resume_an_exit(void *value)
{
    baton_coro_prepare(&second, exit_inside);
    return baton_coro_resume(&second, value);
}

static int exit_two_resumes_deep(void *unused)
{
    baton_coro_prepare(&first, resume_an_exit);
    return as_int(baton_coro_resume(&first, unused));
}

static int exit_after_a_transfer(void *unused)
{
    baton_coro_prepare(&first, resume_an_exit);
    return as_int(baton_coro_transfer(&first, unused));
}

TEST(the_coroutines_that_a_task_exits_inside_are_finished_and_can_be_prepared_again)
{
    baton_task_entry *entries[] = {exit_two_resumes_deep, exit_after_a_transfer};
    baton_task *task = new_task();

    for (size_t i = 0; i < 2 * COUNT(entries); i++) {
        baton_task_spawn(task, entries[i / 2], NULL, NORMAL);
        EXPECT_EQ(join(task), 7);
        EXPECT_EQ(baton_coro_state(&first), BATON_CORO_FINISHED);
        EXPECT_EQ(baton_coro_state(&second), BATON_CORO_FINISHED);
    }
}
