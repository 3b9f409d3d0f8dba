#include "uses.h"

#include "witness.h"

#include <string.h>

#define HOUR_MS 3600000

BATON_TASK_DEFINE(waiter, 2048);
BATON_TASK_DEFINE(holder, 2048);
BATON_TASK_DEFINE(worker, 2048);

any_object copy;
baton_sem gate;

static const use *chosen;
static baton_work_queue jobs;
static void *block;
static int message;

static void *storage_of(const any_object *o)
{
    static char storage[2][2048];

    return storage[o == &copy];
}

static void zero(any_object *o)
{
    memset(o, 0, chosen->size);
}

static baton_deadline soon(void)
{
    return baton_after_ms(20);
}

static void start(baton_task *task, baton_task_entry *entry, void *argument)
{
    baton_task_spawn(task, entry, argument, BATON_PRIORITY_HIGH);
    baton_yield();
}

static bool ends_well(baton_task *task)
{
    int result = -1;

    return baton_task_join(task, &result, soon()) == BATON_OK && result == 0;
}

static int pass_gate(void *unused)
{
    (void)unused;
    return baton_sem_take(&gate, BATON_FOREVER);
}

/* Defines the use in which the task "waiter" is blocked in `call`, after main has run `first`. */
#define WAIT(name, first, call)                                                                    \
    static int name##_in_waiter(void *object)                                                      \
    {                                                                                              \
        any_object *o = object;                                                                    \
                                                                                                   \
        return call;                                                                               \
    }                                                                                              \
    static void name(any_object *o)                                                                \
    {                                                                                              \
        first;                                                                                     \
        start(&waiter, name##_in_waiter, o);                                                       \
        meanwhile(o);                                                                              \
    }

/* Defines the end of such a use. */
#define WAKE(name, call)                                                                           \
    static bool name(any_object *o)                                                                \
    {                                                                                              \
        (void)o;                                                                                   \
        call;                                                                                      \
        return ends_well(&waiter);                                                                 \
    }

#define ACTION(name, call)                                                                         \
    static void name(any_object *o)                                                                \
    {                                                                                              \
        call;                                                                                      \
    }

WAKE(open_gate, baton_sem_give(&gate))

/* ---- Tasks ---- */

static int sleep_long(void *unused)
{
    (void)unused;
    return baton_sleep_ms(HOUR_MS);
}

static int run_meanwhile(void *object)
{
    meanwhile(object);
    return wait_for_ever(NULL);
}

ACTION(task_init, baton_task_init(&o->task, "dyn", storage_of(o), 2048))
ACTION(task_ready, baton_task_spawn(&o->task, sleep_long, NULL, BATON_PRIORITY_LOW); meanwhile(o))
ACTION(task_sleeping, start(&o->task, sleep_long, NULL); meanwhile(o))
ACTION(task_waiting, start(&o->task, wait_for_ever, NULL); meanwhile(o))
ACTION(task_running, start(&o->task, run_meanwhile, o))

static bool task_stop(any_object *o)
{
    baton_task_cancel(&o->task);
    return baton_task_join(&o->task, NULL, soon()) == BATON_OK;
}

ACTION(thrd_start, thrd_create(&o->thrd, pass_gate, NULL); thrd_yield(); meanwhile(o))

static bool thrd_stop(any_object *o)
{
    baton_sem_give(&gate);
    return thrd_join(o->thrd, NULL) == thrd_success;
}

/* ---- Coroutines ---- */

static void *yield_once(void *object)
{
    return baton_coro_yield(object);
}

static void *block_inside(void *object)
{
    pass_gate(NULL);
    return object;
}

static void *yield_after_meanwhile(void *object)
{
    meanwhile(object);
    return baton_coro_yield(object);
}

static bool enter(any_object *o, baton_coro_body *body)
{
    baton_coro_prepare(&o->coro, body);
    return baton_coro_resume(&o->coro, o) == o;
}

ACTION(coro_init, baton_coro_init(&o->coro, "dyn", storage_of(o), 2048))
ACTION(coro_suspended, enter(o, yield_once); meanwhile(o))
ACTION(coro_running, enter(o, yield_after_meanwhile))
WAIT(coro_blocked, , !enter(o, block_inside))
ACTION(coro_resume, baton_coro_resume(&o->coro, o))

static bool coro_finish(any_object *o)
{
    return baton_coro_resume(&o->coro, o) == o;
}

/* ---- Mutexes ---- */

static int hold(void *mutex)
{
    baton_mutex_lock(mutex, BATON_FOREVER);
    pass_gate(NULL);
    baton_mutex_unlock(mutex);
    return 0;
}

static int lock_and_unlock(baton_mutex *mutex)
{
    baton_status status = baton_mutex_lock(mutex, BATON_FOREVER);

    baton_mutex_unlock(mutex);
    return status;
}

ACTION(mutex_held, start(&holder, hold, &o->mutex); meanwhile(o))
ACTION(mutex_lock, lock_and_unlock(&o->mutex))
WAIT(mutex_awaited, baton_mutex_lock(&o->mutex, BATON_FOREVER), lock_and_unlock(&o->mutex))
WAKE(mutex_unlock, baton_mutex_unlock(&o->mutex))

static bool mutex_release(any_object *o)
{
    baton_sem_give(&gate);
    return ends_well(&holder) && !baton_mutex_owner(&o->mutex);
}

ACTION(mtx_make, mtx_init(&o->mtx, mtx_plain))
ACTION(mtx_held, mtx_lock(&o->mtx); meanwhile(o))
WAIT(mtx_awaited, mtx_lock(&o->mtx),
     mtx_lock(&o->mtx) != thrd_success || mtx_unlock(&o->mtx) != thrd_success)
WAKE(mtx_hand_over, mtx_unlock(&o->mtx))

static bool mtx_release(any_object *o)
{
    return mtx_unlock(&o->mtx) == thrd_success;
}

/* ---- What is only waited for ---- */

ACTION(sem_make, baton_sem_init(&o->sem, 0, 1))
WAIT(sem_awaited, , baton_sem_take(&o->sem, BATON_FOREVER))
WAIT(sem_awaited_briefly, , baton_sem_take(&o->sem, soon()))
WAIT(sem_awaited_long, , baton_sem_take(&o->sem, baton_after_ms(HOUR_MS)))
WAIT(sem_selected, ,
     baton_select((baton_case[]){baton_case_sem_take(&gate), baton_case_sem_take(&o->sem)}, 2, NULL,
                  BATON_FOREVER))
WAKE(sem_give, baton_sem_give(&o->sem))

WAIT(cond_awaited, , baton_cond_wait(&o->cond, NULL, BATON_FOREVER))
WAKE(cond_signal, baton_cond_signal(&o->cond))

static int wait_with_a_mtx(cnd_t *cnd)
{
    static mtx_t mtx;

    mtx_init(&mtx, mtx_plain);
    mtx_lock(&mtx);
    return cnd_wait(cnd, &mtx) != thrd_success || mtx_unlock(&mtx) != thrd_success;
}

ACTION(cnd_make, cnd_init(&o->cnd))
WAIT(cnd_awaited, , wait_with_a_mtx(&o->cnd))
WAKE(cnd_wake, cnd_broadcast(&o->cnd))

WAIT(flags_awaited, , baton_flags_wait(&o->flags, 2, BATON_FLAGS_CLEAR, NULL, BATON_FOREVER))
WAKE(flags_set, baton_flags_set(&o->flags, 2))

ACTION(queue_init, baton_queue_init(&o->queue, storage_of(o), sizeof message, 1))
WAIT(queue_empty, , baton_queue_receive(&o->queue, &message, BATON_FOREVER))
WAIT(queue_full, baton_queue_send(&o->queue, &message, soon()),
     baton_queue_send(&o->queue, &message, BATON_FOREVER))
WAKE(queue_send, baton_queue_send(&o->queue, &message, soon()))
WAKE(queue_receive, baton_queue_receive(&o->queue, &message, soon()))

ACTION(stream_init, baton_stream_init(&o->stream, storage_of(o), 4))
WAIT(stream_empty, , baton_stream_read(&o->stream, &message, 4, NULL, BATON_FOREVER))
WAIT(stream_full, baton_stream_write(&o->stream, "full", 4, soon()),
     baton_stream_write(&o->stream, "more", 4, BATON_FOREVER))
WAKE(stream_write, baton_stream_write(&o->stream, "some", 4, soon()))
WAKE(stream_read, baton_stream_read(&o->stream, &message, 4, NULL, soon()))

ACTION(pool_init, baton_pool_init(&o->pool, storage_of(o), 8, 8, 1))
WAIT(pool_empty, baton_pool_alloc(&o->pool, &block, soon()),
     baton_pool_alloc(&o->pool, &block, BATON_FOREVER))
WAKE(pool_free, baton_pool_free(&o->pool, block))
ACTION(pool_alloc, baton_pool_alloc(&o->pool, &block, soon()))

ACTION(case_init, o->select_case = baton_case_sem_take(&gate))
WAIT(case_selected, , baton_select(&o->select_case, 1, NULL, BATON_FOREVER))
ACTION(case_select, baton_select(&o->select_case, 1, NULL, soon()))

/* ---- Groups ---- */

static void add_member(any_object *o)
{
    baton_group_spawn(&o->group, &worker, wait_for_ever, NULL, BATON_PRIORITY_HIGH);
    baton_yield();
}

ACTION(group_with_member, add_member(o); meanwhile(o))
WAIT(group_awaited, add_member(o), baton_group_wait(&o->group, NULL, BATON_FOREVER))
WAKE(group_cancel, baton_group_stop(&o->group))

static bool group_stop(any_object *o)
{
    return baton_group_stop(&o->group) == BATON_CANCELLED;
}

/* ---- Jobs and timers. Their worker runs only once main blocks. ---- */

static baton_work other_jobs[2];
static baton_timer other_timers[2];

static void count(void *unused)
{
    (void)unused;
    message++;
}

static void submit_other(int i, baton_work_queue *queue)
{
    baton_work_init(&other_jobs[i], count, NULL);
    baton_work_submit(&other_jobs[i], queue);
}

static void start_other(int i, unsigned ms)
{
    baton_timer_init(&other_timers[i], &jobs, count, NULL);
    baton_timer_start(&other_timers[i], baton_after_ms(ms));
}

static void start_worker(baton_work_queue *queue)
{
    baton_task_spawn(&worker, baton_work_queue_run, queue, BATON_PRIORITY_LOW);
}

static bool stop_worker(void)
{
    baton_sleep_ms(50);
    baton_task_cancel(&worker);
    return ends_well(&worker);
}

static void submit(any_object *o)
{
    start_worker(&jobs);
    baton_work_submit(&o->job, &jobs);
}

static void set_timer(any_object *o, unsigned ms)
{
    start_worker(&jobs);
    baton_timer_start(&o->timer, baton_after_ms(ms));
    baton_sleep_ms(1);
}

ACTION(job_init, baton_work_init(&o->job, count, NULL))
ACTION(job_alone, submit(o); meanwhile(o))
ACTION(job_among_others, submit_other(0, &jobs); submit(o); submit_other(1, &jobs); meanwhile(o))

static bool job_cancel(any_object *o)
{
    return baton_work_cancel(&o->job) && stop_worker();
}

ACTION(timer_init, baton_timer_init(&o->timer, &jobs, count, NULL))
ACTION(timer_alone, set_timer(o, HOUR_MS); meanwhile(o))
ACTION(timer_among_others, start_other(0, 10); start_other(1, 30); set_timer(o, 20); meanwhile(o))

static bool timer_stop(any_object *o)
{
    return baton_timer_stop(&o->timer) && stop_worker();
}

ACTION(work_queue_attended, start_worker(&o->work_queue); baton_sleep_ms(1); meanwhile(o))

static bool work_queue_submit(any_object *o)
{
    message = 0;
    submit_other(0, &o->work_queue);
    return stop_worker() && message == 1;
}

#define SIZE(member) sizeof(copy.member)

static const use uses[] = {
    {"task_ready", SIZE(task), task_init, task_ready, task_stop, NULL},
    {"task_sleeping", SIZE(task), task_init, task_sleeping, task_stop, NULL},
    {"task_waiting", SIZE(task), task_init, task_waiting, task_stop, NULL},
    {"task_running", SIZE(task), task_init, task_running, task_stop, NULL},
    {"coro_suspended", SIZE(coro), coro_init, coro_suspended, coro_finish, NULL},
    {"coro_running", SIZE(coro), coro_init, coro_running, coro_finish, NULL},
    {"coro_blocked", SIZE(coro), coro_init, coro_blocked, open_gate, coro_resume},
    {"sem_awaited", SIZE(sem), sem_make, sem_awaited, sem_give, NULL},
    {"sem_awaited_briefly", SIZE(sem), sem_make, sem_awaited_briefly, sem_give, NULL},
    {"sem_awaited_long", SIZE(sem), sem_make, sem_awaited_long, sem_give, NULL},
    {"sem_selected", SIZE(sem), sem_make, sem_selected, sem_give, NULL},
    {"mutex_held", SIZE(mutex), zero, mutex_held, mutex_release, mutex_lock},
    {"mutex_awaited", SIZE(mutex), zero, mutex_awaited, mutex_unlock, NULL},
    {"cond_awaited", SIZE(cond), zero, cond_awaited, cond_signal, NULL},
    {"flags_awaited", SIZE(flags), zero, flags_awaited, flags_set, NULL},
    {"queue_empty", SIZE(queue), queue_init, queue_empty, queue_send, NULL},
    {"queue_full", SIZE(queue), queue_init, queue_full, queue_receive, NULL},
    {"stream_empty", SIZE(stream), stream_init, stream_empty, stream_write, NULL},
    {"stream_full", SIZE(stream), stream_init, stream_full, stream_read, NULL},
    {"pool_empty", SIZE(pool), pool_init, pool_empty, pool_free, pool_alloc},
    {"group_with_member", SIZE(group), zero, group_with_member, group_stop, NULL},
    {"group_awaited", SIZE(group), zero, group_awaited, group_cancel, NULL},
    {"job_alone", SIZE(job), job_init, job_alone, job_cancel, NULL},
    {"job_among_others", SIZE(job), job_init, job_among_others, job_cancel, NULL},
    {"timer_alone", SIZE(timer), timer_init, timer_alone, timer_stop, NULL},
    {"timer_among_others", SIZE(timer), timer_init, timer_among_others, timer_stop, NULL},
    {"work_queue_attended", SIZE(work_queue), zero, work_queue_attended, work_queue_submit, NULL},
    {"case_selected", SIZE(select_case), case_init, case_selected, open_gate, case_select},
    {"mtx_held", SIZE(mtx), mtx_make, mtx_held, mtx_release, NULL},
    {"mtx_awaited", SIZE(mtx), mtx_make, mtx_awaited, mtx_hand_over, NULL},
    {"cnd_awaited", SIZE(cnd), cnd_make, cnd_awaited, cnd_wake, NULL},
    {"thrd_waiting", SIZE(thrd), zero, thrd_start, thrd_stop, NULL},
};

const use *find_use(const char *name)
{
    for (chosen = uses; chosen != uses + sizeof uses / sizeof *uses; chosen++) {
        if (strcmp(chosen->name, name) == 0)
            return chosen;
    }
    baton_panic("there is no such use");
}
