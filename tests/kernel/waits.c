/* The rules that every primitive obeys, tried on each in turn, alone and under select. */

#include "test.h"

#include <string.h>

#define UNTOUCHED 0x5a

static baton_sem sem, gate, bystander;
static baton_mutex mutex;
static baton_flags flags;
static baton_queue queue;
static baton_stream stream;
static baton_pool pool;
static baton_group group;
static baton_work_queue no_worker;
static baton_work job;
static baton_task *target;
static _Alignas(8) unsigned char storage[BATON_POOL_STORAGE_SIZE(1, 1, 1)];
static void *block;

/* A primitive, set up so that `wait` blocks until `release` lets exactly one through. */
typedef struct primitive {
    const char *name;
    void (*set_up)(void);
    baton_status (*wait)(void *data, baton_deadline deadline);
    baton_case (*make_case)(void *data);
    baton_irq_handler *release;
    bool from_handler; /* `release` may be one */
    bool consumed;     /* a second wait blocks again */
} primitive;

/* Defines name_wait() and name_case() from the arguments that the two calls share. */
#define WAITS(name, call, ...)                                                                     \
    static baton_status name##_wait(void *data, baton_deadline deadline)                           \
    {                                                                                              \
        (void)data;                                                                                \
        return baton_##call(__VA_ARGS__, deadline);                                                \
    }                                                                                              \
    static baton_case name##_case(void *data)                                                      \
    {                                                                                              \
        (void)data;                                                                                \
        return baton_case_##call(__VA_ARGS__);                                                     \
    }

WAITS(take, sem_take, &sem)
WAITS(lock, mutex_lock, &mutex)
WAITS(flags, flags_wait, &flags, 6, BATON_FLAGS_ALL | BATON_FLAGS_CLEAR, data)
WAITS(send, queue_send, &queue, data)
WAITS(receive, queue_receive, &queue, data)
WAITS(front, queue_send_to_front, &queue, data)
WAITS(peek, queue_peek, &queue, data)
WAITS(write, stream_write, &stream, data, 1)
WAITS(read, stream_read, &stream, data, 1, NULL)
WAITS(read_two, stream_read_at_least, &stream, data, 2, 2, NULL)
WAITS(job, work_wait, &job)
WAITS(alloc, pool_alloc, &pool, data)
WAITS(join, task_join, target, data)
WAITS(group, group_wait, &group, data)

static void empty_all(void)
{
    sem = (baton_sem){0};
    flags = (baton_flags){0};
    baton_queue_init(&queue, storage, 1, 1);
    baton_stream_init(&stream, storage, 1);
}

#define RELEASE(name, call)                                                                        \
    static void name(void *unused)                                                                 \
    {                                                                                              \
        (void)unused;                                                                              \
        call;                                                                                      \
    }

RELEASE(give, EXPECT_OK(baton_sem_give(&sem)))
RELEASE(set_flags, baton_flags_set(&flags, 7))
RELEASE(send_one, EXPECT_OK(baton_queue_send(&queue, "m", BATON_NO_WAIT)))
RELEASE(receive_one, EXPECT_OK(baton_queue_receive(&queue, (char[1]){0}, BATON_NO_WAIT)))
RELEASE(overwrite, EXPECT_OK(baton_queue_overwrite(&queue, "m")))
RELEASE(cancel_job, EXPECT(baton_work_cancel(&job)))
RELEASE(write_one, EXPECT_OK(baton_stream_write(&stream, "m", 1, BATON_NO_WAIT)))
RELEASE(read_one, EXPECT_OK(baton_stream_read(&stream, (char[1]){0}, 1, NULL, BATON_NO_WAIT)))
RELEASE(free_block, baton_pool_free(&pool, block))
RELEASE(unlock, baton_mutex_unlock(&mutex))
RELEASE(end_target, (baton_sem_give(&gate), baton_checkpoint()))

static void fill_queue(void)
{
    empty_all();
    send_one(NULL);
}

static void fill_stream(void)
{
    empty_all();
    write_one(NULL);
}

static void half_fill_stream(void)
{
    baton_stream_init(&stream, storage, 2);
    write_one(NULL);
}

static void submit_job(void)
{
    baton_work_init(&job, give, NULL);
    EXPECT(baton_work_submit(&job, &no_worker));
}

static void drain_pool(void)
{
    baton_pool_init(&pool, storage, 1, 1, 1);
    EXPECT_OK(baton_pool_alloc(&pool, &block, BATON_NO_WAIT));
}

static void lock_mutex(void)
{
    EXPECT_OK(baton_mutex_lock(&mutex, BATON_NO_WAIT));
}

static int pass_gate(void *unused)
{
    (void)unused;
    return baton_sem_take(&gate, BATON_FOREVER);
}

static void start_target(void)
{
    baton_task_spawn(target, pass_gate, NULL, BATON_PRIORITY_HIGHEST);
}

static void start_member(void)
{
    baton_group_spawn(&group, target, pass_gate, NULL, BATON_PRIORITY_HIGHEST);
}

static const primitive primitives[] = {
    {"take", empty_all, take_wait, take_case, give, true, true},
    {"lock", lock_mutex, lock_wait, lock_case, unlock, false, false},
    {"flags", empty_all, flags_wait, flags_case, set_flags, true, true},
    {"send", fill_queue, send_wait, send_case, receive_one, true, true},
    {"front", fill_queue, front_wait, front_case, receive_one, true, true},
    {"receive", empty_all, receive_wait, receive_case, send_one, true, true},
    {"overwritten", empty_all, receive_wait, receive_case, overwrite, true, true},
    {"peek", empty_all, peek_wait, peek_case, send_one, true, false},
    {"write", fill_stream, write_wait, write_case, read_one, true, true},
    {"read", empty_all, read_wait, read_case, write_one, true, true},
    {"read two", half_fill_stream, read_two_wait, read_two_case, write_one, true, true},
    {"job", submit_job, job_wait, job_case, cancel_job, true, false},
    {"alloc", drain_pool, alloc_wait, alloc_case, free_block, true, true},
    {"join", start_target, join_wait, join_case, end_target, false, false},
    {"group", start_member, group_wait, group_case, end_target, false, false},
};

static const primitive *p;
static bool by_select;
static baton_task *waiter, *rival;
static baton_deadline deadline;

/* Waits once, and returns the status. A wait that fails must leave the caller's data alone. */
static int wait_once(void *name)
{
    _Alignas(8) unsigned char data[8];
    baton_status status;

    memset(data, UNTOUCHED, sizeof data);
    if (by_select) {
        baton_case cases[] = {baton_case_sem_take(&bystander), p->make_case(data)};
        size_t chosen = 99;

        status = baton_select(cases, 2, &chosen, deadline);
        EXPECT_EQ(chosen, status == BATON_OK ? 1 : 2);
        EXPECT(!bystander.waiters.first);
    } else {
        status = p->wait(data, deadline);
    }
    if (status != BATON_OK)
        EXPECT_EQ(data[0], UNTOUCHED);
    if (baton_mutex_owner(&mutex) == baton_task_self())
        baton_mutex_unlock(&mutex);
    note(as_int(name));
    return status;
}

static void start(baton_task *task, char name, baton_deadline until, int priority)
{
    deadline = until;
    baton_task_spawn(task, wait_once, as_pointer(name), priority);
    let_others_run();
}

/* The one release is still there for whoever comes next, and is there only once. */
static void expect_one_release(void)
{
    start(rival, 'x', BATON_NO_WAIT, HIGH);
    EXPECT_OK(join(rival));
    start(rival, 'x', BATON_NO_WAIT, HIGH);
    EXPECT_EQ(join(rival), p->consumed ? BATON_WOULD_BLOCK : BATON_OK);
}

static void expect_release_consumed(void)
{
    start(rival, 'x', BATON_NO_WAIT, HIGH);
    EXPECT_EQ(join(rival), p->consumed ? BATON_WOULD_BLOCK : BATON_OK);
}

static void for_each(void (*scenario)(void), bool only_from_handler)
{
    target = new_task(), waiter = new_task(), rival = new_task();
    for (p = primitives; p < primitives + COUNT(primitives); p++) {
        for (int i = 0; i < 2 && (p->from_handler || !only_from_handler); i++) {
            test_case = p->name;
            by_select = i;
            take_notes();
            p->set_up();
            scenario();
        }
    }
}

static void time_out(void)
{
    baton_deadline until = baton_after_ms(3);

    start(waiter, 'w', until, HIGH);
    EXPECT_EQ(join(waiter), BATON_TIMED_OUT);
    EXPECT_RANGE(baton_now() - until.ticks, 0, baton_ticks_from_us(100));
    start(waiter, 'w', until, HIGH);
    EXPECT_EQ(join(waiter), BATON_TIMED_OUT);
    start(waiter, 'w', BATON_NO_WAIT, HIGH);
    EXPECT_EQ(join(waiter), BATON_WOULD_BLOCK);
    p->release(NULL);
    expect_one_release();
}

TEST(a_wait_that_times_out_is_not_early_and_changes_nothing)
{
    for_each(time_out, false);
}

static void cancel_then_release(void)
{
    start(waiter, 'w', baton_after_ms(5), HIGH);
    baton_task_cancel(waiter);
    p->release(NULL);
    EXPECT_EQ(join(waiter), BATON_CANCELLED);
    /* Its timeout has gone with it. */
    baton_sleep_ms(10);
    expect_one_release();
}

TEST(a_cancelled_wait_changes_nothing)
{
    for_each(cancel_then_release, false);
}

static void cancel_before_waiting(void)
{
    p->release(NULL);
    deadline = BATON_FOREVER;
    baton_task_spawn(waiter, wait_once, NULL, HIGH);
    baton_task_cancel(waiter);
    EXPECT_EQ(join(waiter), BATON_CANCELLED);

    deadline = BATON_NO_WAIT;
    baton_task_spawn(waiter, wait_once, NULL, HIGH);
    baton_task_cancel(waiter);
    EXPECT_OK(join(waiter));
    expect_release_consumed();
}

TEST(a_cancelled_task_is_refused_even_what_is_ready_unless_it_says_no_wait)
{
    for_each(cancel_before_waiting, false);
}

static void release_then_cancel(void)
{
    start(waiter, 'w', baton_after_ms(5), LOW);
    if (p->from_handler)
        in_handler(p->release, NULL);
    else
        p->release(NULL);
    baton_task_cancel(waiter);
    EXPECT_OK(join(waiter));
    baton_sleep_ms(10);
    expect_release_consumed();
}

TEST(a_completed_wait_reports_success_though_a_cancel_follows)
{
    for_each(release_then_cancel, false);
}

static void release_then_oversleep(void)
{
    /* The alarm will ring for a wait that is over, and still be undelivered when the handler comes.
     */
    start(rival, 'x', baton_after_us(150), HIGH);
    baton_task_cancel(rival);
    join(rival);
    start(waiter, 'w', baton_after_us(400), HIGH);
    spin_us(150);
    in_handler(p->release, NULL);
    spin_us(400);
    EXPECT_OK(join(waiter));
    expect_release_consumed();
}

TEST(what_a_handler_gives_before_the_deadline_wins_however_late_it_is_delivered)
{
    for_each(release_then_oversleep, true);
}

static void release_then_barge(void)
{
    _Alignas(8) unsigned char data[8] = {0};

    start(waiter, 'w', BATON_FOREVER, LOW);
    in_handler(p->release, NULL);
    EXPECT_EQ(p->wait(data, BATON_NO_WAIT), p->consumed ? BATON_WOULD_BLOCK : BATON_OK);
    EXPECT_OK(join(waiter));
}

TEST(a_running_task_cannot_take_what_a_handler_gave_to_a_waiter)
{
    for_each(release_then_barge, true);
}

TEST(waiters_are_served_by_priority_then_arrival)
{
    static const int priorities[] = {LOW, HIGH, LOW + 1, HIGH, LOW};
    baton_task *tasks[COUNT(priorities)];

    p = &primitives[0];
    by_select = false;
    p->set_up();
    for (size_t i = 0; i < COUNT(priorities); i++)
        start(tasks[i] = new_task(), (char)('a' + i), BATON_FOREVER, priorities[i]);
    baton_task_set_priority(tasks[4], HIGH);
    for (size_t i = 0; i < COUNT(priorities); i++) {
        p->release(NULL);
        let_others_run();
    }
    EXPECT_NOTES("bdeca");
}

static int select_twice(void *name)
{
    baton_case cases[] = {baton_case_sem_take(&sem), baton_case_sem_take(&sem)};
    size_t chosen;

    EXPECT_OK(baton_select(cases, 2, &chosen, BATON_FOREVER));
    note(as_int(name));
    return 0;
}

TEST(a_select_with_two_cases_in_one_line_moves_up_as_one)
{
    baton_task *raised = new_task();

    start(new_task(), 'c', BATON_FOREVER, LOW + 1);
    baton_task_spawn(raised, select_twice, as_pointer('a'), LOW + 1);
    start(new_task(), 'd', BATON_FOREVER, LOW);
    baton_task_set_priority(raised, HIGH);
    start(new_task(), 'b', BATON_FOREVER, HIGH);
    for (int i = 0; i < 4; i++) {
        p->release(NULL);
        let_others_run();
    }
    EXPECT_NOTES("abcd");
}
