/* Work queues and their timers. Handlers share the ring of jobs, but not the timers. */

#include <baton/work.h>

#include "../base/timeouts.h"
#include "../sched/wait.h"

#include <baton/sem.h>

static void ring_bell(baton_work_queue *queue)
{
    if (!baton_sem_count(&queue->bell))
        baton_sem_give(&queue->bell);
}

BATON_KEPT_WHOLE void baton_work_init(baton_work *work, baton_callback *function, void *argument)
{
    *work = (baton_work){.function = function, .argument = argument};
}

bool baton_work_submit(baton_work *work, baton_work_queue *queue)
{
    REQUIRE(work->function, "submitted a job that has no function");

    baton_irq_state state = baton_port_mask();
    bool idle = !work->queue;

    if (idle) {
        work->queue = queue;
        BATON_RING_APPEND(queue->first, work, link);
    }
    baton_port_unmask(state);
    if (idle)
        ring_bell(queue);
    return idle;
}

bool baton_work_cancel(baton_work *work)
{
    baton_irq_state state = baton_port_mask();
    baton_work_queue *queue = work->queue;

    if (queue) {
        BATON_RING_REMOVE(queue->first, work, link);
        work->queue = NULL;
    }
    baton_port_unmask(state);
    return queue != NULL;
}

/* Returns whether it was set, which a time of 0 says it is not. */
static bool unset_timer(baton_timer *timer)
{
    if (!timer->timeout.at)
        return false;
    baton_timeout_remove(&timer->queue->timers, &timer->timeout);
    timer->timeout.at = 0;
    return true;
}

static void set_timer(baton_timer *timer, baton_deadline deadline)
{
    baton_work_queue *queue = timer->queue;

    baton_timeout_set(&timer->timeout, baton_at(deadline.ticks).ticks);
    baton_timeout_insert(&queue->timers, &timer->timeout);
    if (queue->timers == &timer->timeout)
        ring_bell(queue);
}

/* A periodic timer is set again as its callback starts, so periods can't pile up behind it. */
BATON_FACT(takes, timer, baton_timer_init, 2);
BATON_FACT(calls, baton_timer_run, timer);
static void baton_timer_run(void *argument)
{
    baton_timer *timer = argument;

    if (timer->ticker.internal.period_us) {
        baton_ticker_advance(&timer->ticker);
        set_timer(timer, baton_ticker_deadline(&timer->ticker));
    }
    timer->function(timer->argument);
}

BATON_KEPT_WHOLE void baton_timer_init(baton_timer *timer, baton_work_queue *queue,
                                       baton_callback *function, void *argument)
{
    REQUIRE(queue && function, "gave a timer no queue or no function");
    *timer = (baton_timer){.queue = queue, .function = function, .argument = argument};
    baton_work_init(&timer->work, baton_timer_run, timer);
}

bool baton_timer_stop(baton_timer *timer)
{
    REQUIRE_TASK(__func__);
    REQUIRE(timer->queue, "used a timer that was never initialised");

    bool was_set = unset_timer(timer);

    return baton_work_cancel(&timer->work) || was_set;
}

static void restart(baton_timer *timer, baton_ticker ticker, baton_deadline deadline)
{
    baton_timer_stop(timer);
    timer->ticker = ticker;
    set_timer(timer, deadline);
}

void baton_timer_start(baton_timer *timer, baton_deadline deadline)
{
    REQUIRE_TASK(__func__);
    restart(timer, (baton_ticker){0}, deadline);
}

void baton_timer_start_periodic(baton_timer *timer, baton_ticker ticker)
{
    REQUIRE_TASK(__func__);
    REQUIRE(ticker.internal.period_us, "gave a timer a ticker that has no period");
    restart(timer, ticker, baton_ticker_deadline(&ticker));
}

uint32_t baton_timer_missed(const baton_timer *timer)
{
    return timer->ticker.missed;
}

static void submit_due_timers(baton_work_queue *queue)
{
    while (queue->timers && queue->timers->at <= baton_now()) {
        baton_timer *timer = BATON_CONTAINER(queue->timers, baton_timer, timeout);

        unset_timer(timer);
        baton_work_submit(&timer->work, queue);
    }
}

BATON_FACT(takes, job, baton_work_init, 1);
BATON_FACT(calls, baton_work_queue_run, job);
int baton_work_queue_run(void *work_queue)
{
    baton_work_queue *queue = work_queue;

    while (baton_checkpoint() == BATON_OK) {
        submit_due_timers(queue);

        baton_work *work = BATON_READ_ONCE(queue->first);

        if (!work) {
            baton_sem_take(&queue->bell,
                           queue->timers ? baton_at(queue->timers->at) : BATON_FOREVER);
        } else if (baton_work_cancel(work)) {
            /* The job may block, and then another task of this queue should carry on. */
            if (queue->bell.waiters.first)
                ring_bell(queue);
            work->function(work->argument);
        }
    }
    return 0;
}
