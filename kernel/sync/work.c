/* Work queues: jobs, and the workers that run them. Handlers share the ring of jobs. */

#include "work.h"

#include "../sched/hold.h"

#include "../task/task.h"

baton_worker *baton_workers;
baton_waitlist baton_job_waiters;

baton_callback *baton_timer_job;

/* ---- Checks ---- */

void baton_refuse_lost(const char *noun, const void *object)
{
    REFUSE_OBJECT("came upon something that was initialised again, overwritten or dropped:", noun,
                  object);
}

BATON_HOT bool waits_in(const baton_work *work, const baton_work_queue *queue)
{
    return work->seal == baton_waiting_seal(work) && work->queue == queue;
}

BATON_HOT void require_waiting(const baton_work *work, const baton_work_queue *queue)
{
    if (BATON_CHECKS && BATON_UNLIKELY(!waits_in(work, queue)))
        baton_refuse_lost("job", work);
}

void baton_work_check_suspect(baton_work *work, const baton_work_queue *queue)
{
    baton_irq_state state = baton_port_mask();

    /* Its links were kept, and are true if a waiting job, or the queue, leads back to it. */
    if (queue->first == work ||
        (queue->first && baton_is_object(work->link.prev) && waits_in(work->link.prev, queue) &&
         work->link.prev->link.next == work))
        REFUSE_IN_USE("job", work);
    work->seal = baton_idle_seal(work);
    baton_port_unmask(state);
}

/* A first job has a seal, but stray bytes in the queue can't be followed to look for it. */
static void require_intact(const baton_work_queue *queue)
{
    REQUIRE_INTACT(queue && (!queue->first || baton_is_object(queue->first)), "work queue", queue);
}

/* ---- Jobs ---- */

BATON_KEPT_WHOLE void baton_work_init(baton_work *work, baton_callback *function, void *argument)
{
    bool suspect = BATON_CHECKS && (work->seal == baton_waiting_seal(work) ||
                                    work->seal == baton_suspect_seal(work));

    work->queue = NULL;
    work->function = function;
    work->argument = argument;
    if (BATON_CHECKS)
        work->seal = suspect ? baton_suspect_seal(work) : baton_idle_seal(work);
}

bool baton_work_append(baton_work *work, baton_work_queue *queue)
{
    REQUIRE(work->function, "submitted a job that has no function");
    require_intact(queue);
    if (BATON_CHECKS && work->seal == baton_suspect_seal(work))
        baton_work_check_suspect(work, queue);

    baton_irq_state state = baton_port_mask();
    baton_work *first = queue->first;

    if (work->queue) {
        REQUIRE_INTACT(work->seal == baton_waiting_seal(work), "job", work);
        REQUIRE_INTACT(work->queue->first, "work queue", work->queue);
        baton_port_unmask(state);
        return false;
    }
    REQUIRE_INTACT(work->seal == baton_idle_seal(work), "job", work);
    if (first) {
        require_waiting(first, queue);
        require_waiting(first->link.prev, queue);
    }
    work->queue = queue;
    if (BATON_CHECKS)
        work->seal = baton_waiting_seal(work);
    BATON_RING_APPEND(queue->first, work, link);
    baton_port_unmask(state);
    return true;
}

BATON_BRACKETED(baton_work_submit);
bool baton_work_submit(baton_work *work, baton_work_queue *queue)
{
    if (!baton_work_append(work, queue))
        return false;
    baton_pend_if_awaited(&baton_job_waiters);
    baton_work_queue_ring(queue);
    baton_deliver_if_task();
    return true;
}

/* Called masked, for a job that waits in the queue. */
BATON_HOT void take_out(baton_work *work, baton_work_queue *queue)
{
    if (BATON_CHECKS && work->link.next->link.prev != work)
        baton_refuse_lost("job", work->link.next);
    if (BATON_CHECKS && work->link.prev->link.next != work)
        baton_refuse_lost("job", work->link.prev);
    BATON_RING_REMOVE(queue->first, work, link);
    work->queue = NULL;
    if (BATON_CHECKS)
        work->seal = baton_idle_seal(work);
}

BATON_BRACKETED(baton_work_cancel);
bool baton_work_cancel(baton_work *work)
{
    baton_irq_state state = baton_port_mask();
    baton_work_queue *queue = work->queue;

    if (queue) {
        REQUIRE_INTACT(work->seal == baton_waiting_seal(work), "job", work);
        REQUIRE_INTACT(queue->first, "work queue", queue);
        take_out(work, queue);
    }
    baton_port_unmask(state);
    if (queue)
        baton_pend_if_awaited(&baton_job_waiters);
    return queue != NULL;
}

/* ---- Workers ---- */

static baton_status attempt_answer(baton_waitlist *list, void *unused, baton_task *worker)
{
    baton_work_queue *queue = (baton_work_queue *)list;

    (void)unused, (void)worker;
    if (!queue->rung)
        return BATON_WOULD_BLOCK;
    /* A ring that comes in between is lost, but the worker has yet to look. */
    queue->rung = false;
    return BATON_OK;
}

static void audit(const baton_task *worker)
{
    baton_timers_audit((const baton_work_queue *)worker->waiter.list);
}

static const baton_wait_kind worker_kind = {attempt_answer, baton_serve_in_order, "work queue",
                                            .audit = BATON_CHECKS ? audit : NULL};

void baton_work_queue_ring(baton_work_queue *queue)
{
    baton_check_list(&queue->workers, &worker_kind);
    queue->rung = true;
    baton_pend_if_awaited(&queue->workers);
}

/* Takes the first job, if there is one, and copies it: a handler may use it again at once. */
static BATON_NOINLINE baton_callback *take_job(baton_work_queue *queue, baton_worker *worker)
{
    baton_irq_state state = baton_port_mask();
    baton_work *work = queue->first;
    baton_callback *function = NULL;

    if (work) {
        require_waiting(work, queue);
        take_out(work, queue);
        function = work->function;
        worker->argument = work->argument;
    }
    baton_port_unmask(state);
    worker->job = work;
    /* The job may block, and then another task of this queue should carry on. */
    if (work && queue->workers.first) {
        baton_work_queue_ring(queue);
        baton_deliver_if_task();
    }
    return function;
}

/* This and the next are apart from the worker's loop, whose frame lies under every job. */
static BATON_NOINLINE void await_job(baton_work_queue *queue)
{
    baton_wait(&queue->workers, &worker_kind, NULL,
               queue->timers ? baton_at(queue->timers->at) : BATON_FOREVER);
}

static BATON_NOINLINE void end_job(baton_worker *worker)
{
    worker->job = NULL;
    baton_pend_if_awaited(&baton_job_waiters);
}

/* Unlinks one record, or with NULL all of the caller's: a job may itself run a queue. */
static void unlink_workers(const baton_worker *only)
{
    for (baton_worker **place = &baton_workers, *worker; (worker = *place);) {
        if (only ? worker == only : worker->task == baton_current)
            *place = worker->next;
        else
            place = &worker->next;
    }
}

/* A job may end its task. */
BATON_FACT(is, stop_working, baton_worker_exit);
static void baton_worker_exit(void)
{
    unlink_workers(NULL);
    baton_pend_if_awaited(&baton_job_waiters);
}

static BATON_NOINLINE void link_worker(baton_worker *worker)
{
    worker->next = baton_workers;
    worker->task = baton_current;
    worker->job = NULL;
    baton_workers = worker;
    baton_stop_working = baton_worker_exit;
    baton_current->marks |= BATON_WORKING;
}

BATON_FACT(takes, job, baton_work_init, 1);
BATON_FACT(calls, baton_work_queue_run, job);
int baton_work_queue_run(void *work_queue)
{
    baton_work_queue *queue = work_queue;
    baton_worker self;

    REQUIRE_TASK(__func__);
    baton_hold_preemption();
    require_intact(queue);
    if (BATON_CHECKS)
        baton_timers_need_no_warning(queue);
    queue->attended = true;
    link_worker(&self);
    while (baton_checkpoint() == BATON_OK) {
        baton_timers_submit_due(queue);

        baton_callback *function = take_job(queue, &self);

        if (function) {
            if (function != baton_timer_job)
                baton_release_preemption();
            function(self.argument);
            baton_hold_preemption();
            end_job(&self);
        } else {
            await_job(queue);
        }
    }
    unlink_workers(&self);
    /* This worker may have answered a ring, or been the one that knew the earliest timer. */
    baton_work_queue_ring(queue);
    baton_deliver_if_task();
    baton_release_preemption();
    return 0;
}
