#include "tour.h"

#include "test.h"

#include <threads.h>

/* Objects start zeroed, since in a sweep an init call must take the same path every time. */

#define TRUE(call) after(__LINE__, call)
#define OK(call) TRUE((call) == BATON_OK)
#define DO(call) TRUE((call, true))

void tour_objects(tour_check *after)
{
    static uint32_t slots[2], blocks[8], word;
    static char bytes[4];
    baton_queue queue = {0};
    baton_stream stream = {0};
    baton_pool pool = {0};
    baton_sem sem = {0};
    baton_flags flags = {0};
    baton_cond cond = {0};
    void *block;

    DO(baton_sem_init(&sem, 1, 1));
    OK(baton_select((baton_case[]){baton_case_sem_take(&sem)}, 1, NULL, BATON_FOREVER));
    DO(baton_flags_set(&flags, 3));
    DO(baton_flags_clear(&flags, 1));
    OK(baton_flags_wait(&flags, 3, BATON_FLAGS_ANY, &word, BATON_FOREVER));
    DO(baton_cond_signal(&cond));
    DO(baton_cond_broadcast(&cond));
    TRUE(baton_cond_wait(&cond, NULL, BATON_NO_WAIT) == BATON_WOULD_BLOCK);
    DO(baton_pool_init(&pool, blocks, 4, 4, 1));
    OK(baton_pool_alloc(&pool, &block, BATON_FOREVER));
    DO(baton_queue_init(&queue, slots, sizeof word, 2));
    OK(baton_queue_send(&queue, &word, BATON_FOREVER));
    OK(baton_queue_send_to_front(&queue, &(uint32_t){5}, BATON_FOREVER));
    OK(baton_queue_overwrite(&queue, &(uint32_t){6}));
    TRUE(baton_queue_peek(&queue, &word, BATON_FOREVER) == BATON_OK && word == 2);
    DO(baton_queue_close(&queue));
    DO(baton_stream_init(&stream, bytes, sizeof bytes));
    OK(baton_stream_write(&stream, "abc", 3, BATON_FOREVER));
    OK(baton_stream_read(&stream, &word, 1, NULL, BATON_FOREVER));
    OK(baton_stream_read_at_least(&stream, &word, 4, 2, NULL, BATON_FOREVER));
    DO(baton_case_stream_write(&stream, "d", 1));
    DO(baton_case_stream_read(&stream, &word, 1, NULL));
    DO(baton_case_stream_read_at_least(&stream, &word, 2, 2, NULL));
}

static void ignore(void *unused)
{
    (void)unused;
}

void tour_work(tour_check *after)
{
    static baton_work_queue queue;
    static baton_work job;
    static baton_timer timer;

    baton_work_init(&job, ignore, NULL);
    baton_timer_init(&timer, &queue, ignore, NULL);
    TRUE(baton_work_submit(&job, &queue));
    TRUE(baton_work_cancel(&job));
    OK(baton_work_wait(&job, BATON_FOREVER));
    TRUE(!baton_work_cancel_and_wait(&job));
    DO(baton_timer_start(&timer, BATON_FOREVER));
    TRUE(baton_timer_stop(&timer));
    TRUE(!baton_timer_stop_and_wait(&timer));
}

static int sleep_for_ever(void *unused)
{
    (void)unused;
    return baton_sleep_until(BATON_FOREVER);
}

void tour_tasks(tour_check *after)
{
    static baton_task task;
    static baton_coro coro;
    static baton_group group;
    static unsigned char stack[TEST_STACK];
    mtx_t mutex = {0};
    cnd_t cond = {0};
    tss_t key;

    DO(baton_coro_init(&coro, "tour", stack, sizeof stack));
    DO(baton_task_init(&task, "tour", stack, sizeof stack));
    DO(baton_task_spawn(&task, sleep_for_ever, NULL, LOW));
    DO(baton_task_set_priority(&task, NORMAL));
    OK(baton_task_suspend(&task));
    TRUE(baton_task_state(&task) == BATON_TASK_SUSPENDED);
    TRUE(baton_task_resume(&task));
    DO(baton_task_cancel(&task));
    OK(baton_task_join(&task, NULL, BATON_FOREVER));
    DO(baton_task_detach(&task));
    DO(baton_group_spawn(&group, &task, sleep_for_ever, NULL, NORMAL));
    TRUE(baton_group_wait(&group, NULL, BATON_NO_WAIT) == BATON_WOULD_BLOCK);
    DO(baton_group_cancel(&group));
    TRUE(baton_group_stop(&group) == BATON_CANCELLED);
    TRUE(baton_task_at(0) == baton_task_self());
    DO(baton_irq_disable(BATON_IRQ_SOFTWARE));
    TRUE(mtx_init(&mutex, mtx_plain) == thrd_success);
    DO(mtx_destroy(&mutex));
    TRUE(cnd_init(&cond) == thrd_success);
    DO(cnd_destroy(&cond));
    TRUE(tss_create(&key, NULL) == thrd_success);
    DO(tss_delete(key));
}
