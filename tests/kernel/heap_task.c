#include "test.h"

#include <malloc.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void);
#endif

static size_t heap_in_use(void)
{
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#elif ON_HOST
    return mallinfo2().uordblks;
#else
    return mallinfo().uordblks;
#endif
}

static baton_task *start(baton_task_entry *entry, int argument, int priority)
{
    baton_task *task =
        baton_task_spawn_on_heap("heaped", TEST_STACK, entry, as_pointer(argument), priority);

    EXPECT(task);
    return task;
}

static int note_name(void *name)
{
    note(as_int(name));
    return 0;
}

static int sleep_and_exit(void *ms)
{
    note(baton_sleep_ms(as_int(ms)) == BATON_OK ? 's' : 'c');
    baton_task_exit(0);
}

/* On the host, the first task also makes the port allocate. */
TEST(it_runs_with_its_name_argument_and_priority)
{
    baton_task *task = start(note_name, 'a', LOW);

    EXPECT_TEXT(baton_task_name(task), "heaped");
    EXPECT_EQ(baton_task_priority(task), LOW);
    EXPECT_RANGE(baton_task_stack_use(task).size, TEST_STACK - 64 * BATON_STACK_GUARD, TEST_STACK);
    start(note_name, 'b', HIGH);
    start(note_name, 'c', HIGH);
    note('m');
    baton_sleep_ms(1);
    baton_checkpoint();
    EXPECT_NOTES("mbca");
}

TEST(its_memory_is_back_by_the_next_scheduling_point_however_it_ends)
{
    size_t before = heap_in_use();

    for (int name = 'a'; name <= 'c'; name++) /* each ends straight after the last */
        start(note_name, name, HIGH);
    EXPECT(heap_in_use() >= before + 3 * TEST_STACK);
    baton_yield();
    baton_checkpoint();
    EXPECT_EQ(heap_in_use(), before);

    start(sleep_and_exit, 1, HIGH); /* the CPU idles on its stack */
    baton_sleep_ms(30);
    baton_checkpoint();
    EXPECT_EQ(heap_in_use(), before);

    baton_task_cancel(start(sleep_and_exit, 1000, HIGH));
    baton_yield();
    baton_checkpoint();
    EXPECT_EQ(heap_in_use(), before);
    EXPECT_NOTES("abcsc");
}

static int spawn_successor(void *left)
{
    if (as_int(left))
        start(spawn_successor, as_int(left) - 1, HIGH);
    else
        note('z');
    return 0;
}

TEST(a_long_line_of_them_needs_room_for_only_two)
{
    size_t before = heap_in_use();

    start(spawn_successor, 500, HIGH);
    baton_yield();
    baton_checkpoint();
    EXPECT_NOTES("z");
    EXPECT_EQ(heap_in_use(), before);
}

TEST(with_no_room_there_is_no_task)
{
    EXPECT(!baton_task_spawn_on_heap("huge", SIZE_MAX, note_name, NULL, HIGH));
#if !ON_HOST
    EXPECT(!baton_task_spawn_on_heap("huge", SIZE_MAX / 4, note_name, NULL, HIGH));
#endif
    EXPECT(!baton_task_at(1));
}
