/* Waiting for the end of a job, or of a timer's callback. */

#include "primitive.h"
#include "work.h"

/* A request is a job's address, with one of these in its lowest bits. */
enum {
    LEAVE_IT,
    CANCEL_IT,
    STOP_ITS_TIMER,
};

#define ACTION_BITS 3

/* Set by its one user, so that waiting for jobs doesn't link timers. */
static bool (*stop_timer)(baton_timer *timer);

/* A task can't wait for what it is running itself, so that doesn't count. */
static bool is_run_by_another(const baton_work *work, const baton_task *task)
{
    for (const baton_worker *worker = baton_workers; worker; worker = worker->next) {
        if (worker->job == work && worker->task != task)
            return true;
    }
    return false;
}

/* A running job may submit itself, or start its timer, so that is undone at every look. */
BATON_FACT(calls, baton_attempt_job, stop_timer);
static baton_status baton_attempt_job(baton_waitlist *list, void *request, baton_task *task)
{
    uintptr_t action = (uintptr_t)request & ACTION_BITS;
    baton_work *work = (baton_work *)((char *)request - action);

    (void)list;
    REQUIRE_OF(task, "made a tasks-only call:", "baton_work_wait");
    if (action == CANCEL_IT)
        baton_work_cancel(work);
    else if (action == STOP_ITS_TIMER)
        stop_timer(BATON_CONTAINER(work, baton_timer, work));
    else if (BATON_READ_ONCE(work->queue))
        return BATON_WOULD_BLOCK;
    return is_run_by_another(work, task) ? BATON_WOULD_BLOCK : BATON_OK;
}

static const baton_wait_kind job_kind = {baton_attempt_job, baton_serve_each, "the end of a job",
                                         .no_turns = true};

static void require_intact(const baton_work *work)
{
    REQUIRE(work->function, "waited for a job that has no function");

    baton_irq_state state = baton_port_mask();

    REQUIRE_INTACT(work->queue ? work->seal == baton_waiting_seal(work)
                               : work->seal == baton_idle_seal(work) ||
                                     work->seal == baton_suspect_seal(work),
                   "job", work);
    baton_port_unmask(state);
}

BATON_FACT(deadline, baton_work_wait, 1);
BATON_BRACKETED(baton_work_wait);
BATON_KEPT_WHOLE baton_status baton_work_wait(baton_work *work, baton_deadline deadline)
{
    require_intact(work);
    return baton_wait(&baton_job_waiters, &job_kind, work, deadline);
}

baton_case baton_case_work_wait(baton_work *work)
{
    require_intact(work);
    return baton_make_case(&baton_job_waiters, &job_kind, work);
}

static void wait_even_if_cancelled(baton_work *work, uintptr_t action)
{
    void *request = (char *)work + action;

    baton_shield_begin();
    /* Between the end of the wait and our turn to run, others may have set it going again. */
    do
        baton_wait(&baton_job_waiters, &job_kind, request, BATON_FOREVER);
    while (baton_attempt_job(&baton_job_waiters, request, baton_current) != BATON_OK);
    baton_shield_end();
}

BATON_BRACKETED(baton_work_cancel_and_wait);
bool baton_work_cancel_and_wait(baton_work *work)
{
    REQUIRE_TASK(__func__);
    require_intact(work);

    bool was_waiting = baton_work_cancel(work);

    wait_even_if_cancelled(work, CANCEL_IT);
    return was_waiting;
}

BATON_FACT(is, stop_timer, baton_timer_stop);
BATON_BRACKETED(baton_timer_stop_and_wait);
bool baton_timer_stop_and_wait(baton_timer *timer)
{
    REQUIRE_TASK(__func__);

    bool was_set = baton_timer_stop(timer);

    stop_timer = baton_timer_stop;
    wait_even_if_cancelled(&timer->work, STOP_ITS_TIMER);
    return was_set;
}
