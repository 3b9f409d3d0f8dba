/* Callback timers. Each queue has a heap of them, which only tasks touch. */

#include "../base/hooks.h"
#include "../task/task.h"
#include "work.h"

static void require_set_children(const baton_timeout *timeout);

#define BATON_VISIT_CHILDREN(node) (BATON_CHECKS ? require_set_children(node) : (void)0)
#include "../base/timeouts_walk.h"

/* How long a timer may be overdue before its queue has had a worker. */
#define GRACE (BATON_CLOCK_HZ / 2)

/* ---- Checks ---- */

static baton_timer *timer_of(const baton_timeout *timeout)
{
    return BATON_CONTAINER(timeout, baton_timer, timeout);
}

static bool is_intact(const baton_timer *timer)
{
    return timer->work.argument == timer;
}

/* A time of 0 says that a timer is not set. */
static bool is_set(const baton_timeout *timeout)
{
    return is_intact(timer_of(timeout)) && timeout->at;
}

static void require_set(const baton_timeout *timeout)
{
    if (BATON_CHECKS && timeout && BATON_UNLIKELY(!is_set(timeout)))
        baton_refuse_lost("timer", timer_of(timeout));
}

static void require_set_children(const baton_timeout *timeout)
{
    REQUIRE(timeout, "stopped a timer that was lost when another, or its queue, was overwritten");
    require_set(timeout->child[0]);
    require_set(timeout->child[1]);
}

void baton_timers_audit(const baton_work_queue *queue)
{
    require_set(queue->timers);
    if (queue->timers)
        require_set_children(queue->timers);
}

/* Its arrival number was kept, and spells the path on which the heap would have it. */
static void check_suspect(baton_timer *timer)
{
    uint32_t path = timer->timeout.arrival;

    for (const baton_timeout *node = timer->queue->timers; node; path >>= 1) {
        if (node == &timer->timeout)
            REFUSE_IN_USE("timer", timer);
        require_set(node);
        node = node->child[path & 1];
    }
    baton_work_check_suspect(&timer->work, timer->queue);
}

/* ---- Queues that have timers, and have had no worker ---- */

static baton_work_queue *unattended;

/* Such a queue may be dropped with its timers, and then the list ends there. */
static baton_work_queue *still_unattended(baton_work_queue **place)
{
    baton_work_queue *queue = *place;

    if (queue && !(baton_is_object(queue->timers) && is_set(queue->timers) &&
                   timer_of(queue->timers)->queue == queue))
        *place = NULL;
    return *place;
}

/* Where the list has the queue, or else where it ends. */
static baton_work_queue **place_of(const baton_work_queue *queue)
{
    baton_work_queue **place = &unattended;

    while (*place != queue && still_unattended(place))
        place = &(*place)->next_unattended;
    return place;
}

void baton_timers_need_no_warning(baton_work_queue *queue)
{
    baton_work_queue **place = place_of(queue);

    if (*place)
        *place = queue->next_unattended;
}

BATON_FACT(is, worker_check, baton_timers_check_for_workers);
static baton_ticks baton_timers_check_for_workers(bool at_end)
{
    baton_ticks next = BATON_NEVER;

    for (baton_work_queue **place = &unattended, *queue; (queue = still_unattended(place));) {
        baton_ticks due = baton_add_saturating(queue->timers->at, at_end ? 0 : GRACE);

        if (due <= baton_now() || (at_end && !baton_is_ready(baton_current))) {
            *place = queue->next_unattended;
            queue->attended = true;
            baton_warn_about(WORDS("a queue that has no worker can't run timer"),
                             timer_of(queue->timers));
        } else {
            next = due < next ? due : next;
            place = &queue->next_unattended;
        }
    }
    return next;
}

/* For a queue that is about to get its only timer. */
static void expect_worker(baton_work_queue *queue)
{
    baton_work_queue **place = place_of(queue);

    *place = queue;
    queue->next_unattended = NULL;
    baton_check_for_workers = baton_timers_check_for_workers;
}

/* ---- The heap ---- */

/* Returns whether it was set. */
static bool unset_timer(baton_timer *timer)
{
    baton_work_queue *queue = timer->queue;

    if (!timer->timeout.at)
        return false;
    require_set(queue->timers);
    baton_timeout_remove_visiting(&queue->timers, &timer->timeout);
    timer->timeout.at = 0;
    if (BATON_CHECKS && !queue->attended && !queue->timers)
        baton_timers_need_no_warning(queue);
    return true;
}

static void set_timer(baton_timer *timer, baton_deadline deadline)
{
    baton_work_queue *queue = timer->queue;

    if (BATON_CHECKS && !queue->timers && !queue->attended)
        expect_worker(queue);
    REQUIRE_INTACT(!queue->timers || baton_is_object(queue->timers), "work queue", queue);
    require_set(queue->timers);
    baton_timeout_set(&timer->timeout, baton_at(deadline.ticks).ticks);
    baton_timeout_insert_visiting(&queue->timers, &timer->timeout);
    if (queue->timers == &timer->timeout)
        baton_work_queue_ring(queue);
}

void baton_timers_submit_due(baton_work_queue *queue)
{
    for (baton_timeout *first; (first = queue->timers);) {
        require_set(first);
        if (first->at > baton_now())
            break;
        unset_timer(timer_of(first));
        baton_work_submit(&timer_of(first)->work, queue);
    }
}

/* ---- Timers ---- */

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
    bool suspect = BATON_CHECKS && is_set(&timer->timeout);

    REQUIRE(queue && function, "gave a timer no queue or no function");
    timer->timeout.at = 0;
    timer->ticker = (baton_ticker){0};
    timer->queue = queue;
    timer->function = function;
    timer->argument = argument;
    baton_work_init(&timer->work, baton_timer_run, timer);
    if (suspect)
        timer->work.seal = baton_suspect_seal(&timer->work);
}

bool baton_timer_stop(baton_timer *timer)
{
    REQUIRE_TASK(__func__);
    REQUIRE(timer->queue, "used a timer that was never initialised");
    REQUIRE_INTACT(is_intact(timer), "timer", timer);
    if (BATON_CHECKS && timer->work.seal == baton_suspect_seal(&timer->work))
        check_suspect(timer);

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
