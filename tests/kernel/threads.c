/* What the C11 layer does beyond glibc's tests of it: memory, limits and native tasks. */

#include "test.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

static size_t heap_in_use(void)
{
    return mallinfo().uordblks;
}

static int echo(void *number)
{
    return as_int(number);
}

static int leave_by_thrd_exit(void *number)
{
    thrd_exit(as_int(number));
}

TEST(joined_and_detached_threads_give_their_memory_back)
{
    size_t before = heap_in_use();
    thrd_t id;
    int result = 0;

    baton_thrd_set_stack_size(TEST_STACK);
    for (int i = 0; i < 30; i++) {
        EXPECT_EQ(thrd_create(&id, i % 2 ? echo : leave_by_thrd_exit, NULL), thrd_success);
        if (i % 3 == 0)
            thrd_yield();
        EXPECT_EQ(thrd_detach(id), thrd_success);
        thrd_yield();
    }
    thrd_create(&id, leave_by_thrd_exit, as_pointer(7));
    EXPECT_RANGE(baton_task_stack_use(id).size, TEST_STACK - 64 * BATON_STACK_GUARD, TEST_STACK);
    EXPECT_EQ(thrd_join(id, &result), thrd_success);
    EXPECT_EQ(result, 7);
    EXPECT_EQ(heap_in_use(), before);
}

TEST(what_cannot_be_done_is_an_error)
{
    thrd_t id;
    mtx_t mutex;
    cnd_t cond;

    baton_thrd_set_stack_size(SIZE_MAX);
    EXPECT_EQ(thrd_create(&id, echo, NULL), thrd_nomem);
    baton_thrd_set_stack_size(TEST_STACK);
    EXPECT_EQ(thrd_join(thrd_current(), NULL), thrd_error);
    thrd_create(&id, echo, NULL);
    thrd_detach(id);
    EXPECT(thrd_join(id, NULL) == thrd_error && thrd_detach(id) == thrd_error);
    thrd_yield();
    EXPECT_EQ(mtx_init(&mutex, 64), thrd_error);
    mtx_init(&mutex, mtx_timed);
    cnd_init(&cond);
    EXPECT(mtx_unlock(&mutex) == thrd_error && cnd_wait(&cond, &mutex) == thrd_error);
    EXPECT_EQ(mtx_timedlock(&mutex, &(struct timespec){0, -1}), thrd_error);
    EXPECT_EQ(thrd_sleep(&(struct timespec){0, -1}, NULL), -2);
}

static tss_t key;

static void note_and_set_again(void *value)
{
    note(as_int(value));
    tss_set(key, (char *)value + 1);
}

static int set_value(void *value)
{
    EXPECT(!tss_get(key));
    tss_set(key, value);
    thrd_yield();
    return 0;
}

TEST(destructors_run_in_native_tasks_too_for_a_limited_number_of_rounds)
{
    EXPECT_EQ(tss_create(&key, note_and_set_again), thrd_success);
    join(spawn(set_value, as_pointer('a'), NORMAL));
    EXPECT_NOTES("abcd");

    baton_task *task = spawn(set_value, as_pointer('a'), NORMAL);

    thrd_yield();
    tss_delete(key);
    join(task);
    EXPECT_NOTES("");
}

static void initialise_slowly(void)
{
    note('<');
    baton_sleep_ms(1);
    note('>');
}

static int initialise(void *unused)
{
    static once_flag once = ONCE_FLAG_INIT;

    (void)unused;
    call_once(&once, initialise_slowly);
    note('.');
    return 0;
}

TEST(call_once_holds_others_up_while_its_function_blocks)
{
    spawn(initialise, NULL, NORMAL);
    initialise(NULL);
    thrd_yield();
    initialise(NULL);
    EXPECT_NOTES("<>...");
}

static mtx_t recursive;
static cnd_t changed;

static int signal_with_mutex(void *unused)
{
    (void)unused;
    while (mtx_trylock(&recursive) != thrd_success)
        continue;
    cnd_signal(&changed);
    return mtx_unlock(&recursive);
}

TEST(a_condition_releases_and_restores_every_level_of_a_recursive_mutex)
{
    mtx_init(&recursive, mtx_plain | mtx_recursive);
    mtx_lock(&recursive);
    mtx_lock(&recursive);
    spawn(signal_with_mutex, NULL, NORMAL);
    thrd_yield();
    EXPECT_EQ(cnd_wait(&changed, &recursive), thrd_success);
    EXPECT_EQ(cnd_timedwait(&changed, &recursive, &(struct timespec){-5, 0}), thrd_timedout);
    EXPECT(mtx_unlock(&recursive) == thrd_success && mtx_unlock(&recursive) == thrd_success);
    EXPECT_EQ(mtx_unlock(&recursive), thrd_error);
}

static int churn_heap(void *seed)
{
    for (int round = 1; round < 60; round++) {
        size_t size = round * as_int(seed) % 97 + 1;
        unsigned char *bytes = malloc(size);

        memset(bytes, as_int(seed), size);
        baton_yield();
        EXPECT(bytes[0] == as_int(seed) && bytes[size - 1] == as_int(seed));
        free(bytes);
    }
    return 0;
}

TEST(tasks_share_the_heap)
{
    baton_task *a = spawn(churn_heap, as_pointer(7), NORMAL);
    baton_task *b = spawn(churn_heap, as_pointer(13), NORMAL);

    churn_heap(as_pointer(31));
    join(a);
    join(b);
}
