#include "test.h"

#include <errno.h>
#include <string.h>

static int note_argument(void *character)
{
    note(as_int(character));
    return as_int(character);
}

static int note_three_times(void *character)
{
    for (int i = 0; i < 3; i++) {
        note(as_int(character));
        baton_yield();
    }
    return 0;
}

TEST(main_is_a_task_of_normal_priority)
{
    EXPECT_TEXT(baton_task_name(baton_task_self()), "main");
    EXPECT_EQ(baton_task_priority(baton_task_self()), NORMAL);
    EXPECT(!baton_in_handler());
}

TEST(equal_tasks_take_turns_in_order)
{
    spawn(note_three_times, as_pointer('a'), NORMAL);
    spawn(note_three_times, as_pointer('b'), NORMAL);
    note_three_times(as_pointer('m'));
    EXPECT_NOTES("mabmabmab");
}

TEST(spawning_never_switches_and_priorities_are_strict)
{
    for (const char *priority = "2704"; *priority; priority++)
        spawn(note_argument, as_pointer(*priority), NORMAL - 3 + *priority - '0');
    note('m');
    baton_yield();
    note('m');
    baton_sleep_ms(1);
    EXPECT_NOTES("m74m20");
}

TEST(every_priority_outranks_the_one_below)
{
    baton_task *lower = new_task(), *higher = new_task();

    for (int priority = 1; priority < BATON_PRIORITY_COUNT; priority++) {
        baton_task_spawn(lower, note_argument, as_pointer('l'), priority - 1);
        baton_task_spawn(higher, note_argument, as_pointer('h'), priority);
        EXPECT_EQ(baton_task_priority(higher), priority);
        join(lower);
        join(higher);
        EXPECT_NOTES("hl");
    }
    EXPECT_EQ(BATON_PRIORITY_HIGHEST, BATON_PRIORITY_COUNT - 1);
    EXPECT(BATON_PRIORITY_LOWEST < LOW && LOW + 1 < NORMAL && NORMAL + 1 < HIGH);
}

static int exit_early(void *result)
{
    baton_task_exit(as_int(result));
}

TEST(join_gives_the_result_and_frees_the_task_for_another_spawn)
{
    baton_task *task = spawn(note_argument, as_pointer(65), LOW);

    EXPECT_EQ(join(task), 65);
    EXPECT_EQ(join(task), 65);
    baton_task_spawn(task, exit_early, as_pointer(-7), HIGH);
    baton_yield();
    EXPECT_EQ(join(task), -7);
}

static int join_argument(void *task)
{
    return join(task);
}

TEST(several_tasks_can_join_one)
{
    baton_task *target = spawn(note_argument, as_pointer(66), LOW);
    baton_task *other = spawn(join_argument, target, HIGH);

    EXPECT_EQ(join(target), 66);
    EXPECT_EQ(join(other), 66);
}

TEST(a_detached_task_is_free_once_it_has_ended)
{
    baton_task *task = spawn(note_argument, as_pointer('a'), NORMAL);

    baton_task_detach(task);
    baton_yield();
    baton_task_spawn(task, note_argument, as_pointer('b'), NORMAL);
    baton_yield();
    baton_task_detach(task);
    baton_task_spawn(task, note_argument, as_pointer('c'), NORMAL);
    baton_yield();
    EXPECT_NOTES("abc");
}

static _Thread_local int counter = 5, zeroed;

static int use_thread_locals(void *number)
{
    EXPECT(counter == 5 && zeroed == 0 && errno == 0);
    errno = counter = zeroed = as_int(number);
    baton_yield();
    return errno == as_int(number) && counter == errno && zeroed == errno;
}

static void set_errno(void *unused)
{
    (void)unused;
    EXPECT_EQ(counter, 5);
    errno = EDOM;
}

TEST(each_task_and_the_handlers_have_their_own_thread_locals)
{
    baton_task *a = spawn(use_thread_locals, as_pointer(1), NORMAL);
    baton_task *b = spawn(use_thread_locals, as_pointer(2), NORMAL);

    errno = counter = 99;
    in_handler(set_errno, NULL);
    EXPECT(join(a) && join(b));
    baton_task_spawn(a, use_thread_locals, as_pointer(3), NORMAL);
    EXPECT(join(a));
    EXPECT(errno == 99 && counter == 99);
}

TEST(a_change_of_priority_takes_effect_at_the_next_scheduling_point)
{
    baton_task *task = spawn(note_argument, as_pointer('a'), LOW);

    baton_task_set_priority(task, HIGH);
    EXPECT_EQ(baton_task_priority(task), HIGH);
    note('m');
    baton_checkpoint();
    spawn(note_argument, as_pointer('b'), NORMAL - 1);
    spawn(note_argument, as_pointer('c'), LOW);
    baton_task_set_priority(baton_task_self(), LOW);
    note('m');
    baton_checkpoint();
    note('m');
    baton_task_set_priority(baton_task_self(), NORMAL);
    EXPECT_NOTES("mambm");
}

static int rise_and_note(void *character)
{
    baton_task_set_priority(baton_task_self(), HIGH);
    return note_argument(character);
}

TEST(a_task_that_changes_its_priority_leaves_its_equals_in_their_order)
{
    spawn(rise_and_note, as_pointer('a'), NORMAL);
    spawn(note_argument, as_pointer('b'), NORMAL);
    baton_checkpoint(); /* so that the yield takes its fast path */
    baton_yield();
    note('m');
    EXPECT_NOTES("abm");
}

static int sleep_twice(void *unused)
{
    (void)unused;
    EXPECT_EQ(baton_sleep_until(BATON_FOREVER), BATON_CANCELLED);
    EXPECT_EQ(baton_sleep_ms(1), BATON_CANCELLED);
    EXPECT_EQ(baton_checkpoint(), BATON_CANCELLED);
    baton_shield_begin();
    baton_shield_begin();
    baton_shield_end();
    EXPECT_OK(baton_sleep_ms(1));
    EXPECT(baton_task_is_cancelled(baton_task_self()));
    baton_shield_end();
    return baton_checkpoint();
}

TEST(a_cancel_is_sticky_except_under_a_shield)
{
    baton_task *task = spawn(sleep_twice, NULL, NORMAL);

    baton_yield();
    baton_task_cancel(task);
    baton_task_cancel(task);
    EXPECT_OK(baton_checkpoint());
    EXPECT_EQ(join(task), BATON_CANCELLED);

    baton_task_spawn(task, sleep_twice, NULL, NORMAL);
    EXPECT(!baton_task_is_cancelled(task));
    baton_task_cancel(task);
    EXPECT_EQ(join(task), BATON_CANCELLED);
    /* The fast paths are back. */
    EXPECT_EQ(baton_attention.for_.modes, BATON_MODE_USUAL);
}

static int sleep_shielded(void *unused)
{
    (void)unused;
    baton_shield_begin();
    EXPECT_OK(baton_sleep_ms(2));
    baton_shield_end();
    return baton_checkpoint();
}

TEST(a_cancel_leaves_a_shielded_wait_alone)
{
    baton_ticks start = baton_now();
    baton_task *task = spawn(sleep_shielded, NULL, NORMAL);

    baton_yield();
    baton_task_cancel(task);
    EXPECT_EQ(join(task), BATON_CANCELLED);
    EXPECT(baton_now() - start >= baton_ticks_from_ms(2));
}

static int fill_stack(void *unused)
{
    volatile char ballast[TEST_STACK / 2];

    (void)unused;
    for (size_t i = 0; i < sizeof ballast; i++)
        ballast[i] = 1;
    return ballast[0];
}

TEST(stack_use_shows_the_peak_of_a_painted_stack)
{
    baton_task *task = spawn(fill_stack, NULL, NORMAL);

    join(task);
    EXPECT_RANGE(baton_task_stack_use(task).size, TEST_STACK - 64 * BATON_STACK_GUARD, TEST_STACK);
    /* The host port runs tasks on stacks of its own. */
    EXPECT_RANGE(baton_task_stack_use(task).peak, BATON_CHECKS * !ON_HOST * TEST_STACK / 2,
                 BATON_CHECKS * (TEST_STACK - 8));
    EXPECT_EQ(baton_irq_stack_use().peak > 0, BATON_CHECKS);

    baton_stack_set_painting(false);
    baton_task_spawn(task, fill_stack, NULL, NORMAL);
    baton_stack_set_painting(true);
    join(task);
    EXPECT_EQ(baton_task_stack_use(task).peak, 0);
}

static int sleep_forever(void *unused)
{
    (void)unused;
    return baton_sleep_until(BATON_FOREVER);
}

TEST(the_live_tasks_are_listed_oldest_first_and_described_within_the_buffer)
{
    baton_task *ends = spawn(note_argument, as_pointer('a'), HIGH);
    baton_task *stays = spawn(sleep_forever, NULL, LOW);
    char row[80];

    EXPECT(baton_task_at(0) == baton_task_self() && baton_task_at(1) == ends);
    baton_task_describe(stays, row, sizeof row);
    EXPECT_TEXT(row + strlen(BATON_TASK_HEADINGS) - strlen("STATE"), "ready");
    let_others_run();
    EXPECT_NOTES("a");
    EXPECT(baton_task_at(1) == stays && !baton_task_at(2) && !baton_task_at(SIZE_MAX));
    baton_task_describe(stays, row, sizeof row);
    EXPECT_TEXT(row + strlen(BATON_TASK_HEADINGS) - strlen("STATE"), "sleeping");

    strcpy(row, "untouched");
    baton_task_describe(baton_task_self(), row, 0);
    EXPECT_TEXT(row, "untouched");
    baton_task_describe(baton_task_self(), row, 4);
    EXPECT_TEXT(row, "mai");
    EXPECT_TEXT(row + 4, "uched");
}
