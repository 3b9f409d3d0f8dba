/*
 * Runs random programs on work queues and timers, and tells the model of all that happens. Calls
 * come from tasks, from handlers, and from the jobs and callbacks themselves.
 *
 * usage: work_model.elf OPERATIONS [FIRST_SEED]
 *        work_model.elf replay SEED
 */

#include "programs.h"
#include "work_model.h"

#include <baton/baton.h>
#include <baton/host.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define LONGEST_PROGRAM 300
#define CLIENTS 2
#define DEVICE 1

/* Times fall on a grid, so that many are equal. */
#define GRID_US 1000
#define GRID baton_ticks_from_us(GRID_US)
#define LONGEST_WAIT 8 /* in steps of the grid */

/* The workers come first. */
static baton_task tasks[WORKERS + CLIENTS];
static unsigned char stacks[WORKERS + CLIENTS][256];
static baton_group workers, clients;

static baton_work_queue queues[QUEUES];
static baton_work *jobs[JOBS]; /* on the heap, where a sanitizer sees any use after the free */
static baton_timer timers[TIMERS];

static uintptr_t running_at[WORKERS]; /* where the job lay that each last began, or 0 for a timer */
static unsigned queue_count;
static bool computing;

/*
 * What each task is waiting for: a job, JOBS plus a timer, or NOBODY. When a wait that withdraws it
 * takes a submission or a start back is open, so none is made meanwhile.
 */
static struct watch {
    int item;
    bool withdraws;
    bool was_idle; /* at any time since the wait began */
} watches[WORKERS + CLIENTS];

#define FOR_WATCHES(w) for (struct watch *w = watches; w < watches + WORKERS + CLIENTS; w++)

static bool is_watched(int item, bool only_withdrawing)
{
    FOR_WATCHES (w) {
        if (w->item == item && (w->withdraws || !only_withdrawing))
            return true;
    }
    return false;
}

static bool is_idle(const struct watch *w)
{
    return !(w->item < JOBS && model.jobs[w->item].place) &&
           !model_is_running(w->item, (int)(w - watches));
}

static void look_at_watches(void)
{
    FOR_WATCHES (w)
        w->was_idle |= w->item != NOBODY && is_idle(w);
}

static int self(void)
{
    return baton_in_handler() ? NOBODY : (int)(baton_task_self() - tasks);
}

static void tell(const char *event, int object, int64_t detail)
{
    if (replaying)
        fprintf(stderr, "%u: at %" PRIu64 " %s %d: %s %d, %" PRId64 "\n", step, model.now,
                baton_in_handler()           ? "handler"
                : (unsigned)self() < WORKERS ? "worker"
                                             : "task",
                (unsigned)self() < WORKERS + CLIENTS ? self() : NOBODY, event, object, detail);
}

/* Comes first wherever the kernel hands control back. Only computing and idling take time. */
static void read_clock(void)
{
    FOR_WATCHES (w) {
        if (w->item != NOBODY && !computing && baton_now() > model.now && is_idle(w))
            compare("what a task slept on for, though it was over", w->item, NOBODY);
    }
    if (computing)
        model.now = baton_now();
    else
        model_idle_until(baton_now());
}

static baton_ticks choose_time(void)
{
    return (model.now / GRID + 1 + below(LONGEST_WAIT)) * GRID;
}

/* ---- Jobs, callbacks and workers ---- */

static void make_random_call(void);

static void be_busy(void)
{
    for (unsigned calls = below(4); calls && step < LONGEST_PROGRAM; calls--)
        make_random_call();
    tell("is free", self(), 0);
    model.workers[self()].busy = false;
    look_at_watches();
}

static void run_job(void *job)
{
    read_clock();
    tell("begins job", (int)(intptr_t)job, 0);
    running_at[self()] = (uintptr_t)jobs[(intptr_t)job];
    model_job_begins((int)(intptr_t)job, self());
    be_busy();
}

static void run_timer(void *timer)
{
    int index = (int)((baton_timer *)timer - timers);

    read_clock();
    tell("begins timer", index, 0);
    running_at[self()] = 0;
    model_timer_begins(index, self());
    if (model.timers[index].period)
        compare("the count of missed periods", baton_timer_missed(timer),
                model.timers[index].missed);
    be_busy();
}

static int run_worker(void *queue)
{
    int result = baton_work_queue_run(queue);

    read_clock();
    tell("ends", self(), result);
    compare("a worker's result", result, 0);
    compare("whether the worker was cancelled", true, model.workers[self()].cancelled);
    model.workers[self()].alive = false;
    return 0;
}

/* ---- The calls. Each does nothing where it would not be legal. ---- */

static void submit(void)
{
    int job = (int)below(JOBS), queue = (int)below(queue_count);

    if (is_watched(job, true))
        return;
    tell("submit job, to queue", job, queue);
    compare("the result of a submit", baton_work_submit(jobs[job], &queues[queue]),
            model_submit(job, queue));
}

static void cancel_job(int job)
{
    tell("cancel job", job, 0);
    compare("the result of a cancel", baton_work_cancel(jobs[job]), model_cancel(job));
    look_at_watches();
}

static void cancel(void)
{
    cancel_job((int)below(JOBS));
}

static void make_job(int job)
{
    jobs[job] = malloc(sizeof *jobs[job]);
    if (!jobs[job])
        baton_panic("no memory for a job");
    baton_work_init(jobs[job], run_job, (void *)(intptr_t)job);
}

/* It may be running. */
static void replace_job(void)
{
    int job = (int)below(JOBS);

    if (!model.jobs[job].place && !is_watched(job, false)) {
        tell("free and remake job", job, 0);
        free(jobs[job]);
        make_job(job);
        /* A run is known by the address, which the new job may or may not have. */
        for (int i = 0; i < WORKERS; i++) {
            if (running_at[i] == (uintptr_t)jobs[job])
                model.workers[i].item = job;
            else if (model.workers[i].item == job)
                model.workers[i].item = NOBODY;
        }
    }
}

static baton_deadline choose_deadline(void)
{
    uint64_t another = model.timers[below(TIMERS)].due;

    /* clang-format off */
    switch (below(16)) {
    case 0: return BATON_NO_WAIT;
    case 1: return BATON_FOREVER;
    case 2: return baton_at(model.now - below(2));
    case 3: return baton_at(choose_time() + below(3) - 1);
    case 4: case 5: case 6: return baton_at(another);
    default: return baton_at(choose_time());
    }
    /* clang-format on */
}

static void start(void)
{
    int timer = (int)below(TIMERS);
    baton_deadline deadline = choose_deadline();
    uint64_t due = baton_at(deadline.ticks).ticks;

    if (is_watched(JOBS + timer, true))
        return;
    tell("start timer, for time", timer, (int64_t)due);
    baton_timer_start(&timers[timer], deadline);
    model_start(timer, due, 0, false);
}

static void start_periodic(void)
{
    int timer = (int)below(TIMERS);
    uint64_t steps = 1 + below(4);
    baton_ticker ticker = baton_every_us(steps * GRID_US);

    if (is_watched(JOBS + timer, true))
        return;
    ticker.catch_up = below(2);
    tell(ticker.catch_up ? "start timer that catches up, with period" : "start timer, with period",
         timer, (int64_t)(steps * GRID));
    baton_timer_start_periodic(&timers[timer], ticker);
    model_start(timer, baton_ticker_deadline(&ticker).ticks, steps * GRID, ticker.catch_up);
}

static void stop_timer(int timer)
{
    tell("stop timer", timer, 0);
    compare("the result of a stop", baton_timer_stop(&timers[timer]), model_stop(timer));
    if (model.timers[timer].period)
        compare("the count of missed periods", baton_timer_missed(&timers[timer]),
                model.timers[timer].missed);
}

static void stop(void)
{
    stop_timer((int)below(TIMERS));
}

static void ask(void)
{
    int timer = (int)below(TIMERS);
    const model_timer *t = &model.timers[timer];

    tell("ask about timer", timer, 0);
    compare("whether the timer is set", baton_timer_is_set(&timers[timer]), t->place != 0);
    compare("when the timer is due", (int64_t)baton_timer_due(&timers[timer]),
            t->place ? (int64_t)t->due : 0);
}

static void await_job(void)
{
    int job = (int)below(JOBS);
    baton_deadline deadline = below(4) ? baton_at(choose_time()) : BATON_NO_WAIT;
    baton_case only = baton_case_work_wait(jobs[job]);
    struct watch *w = &watches[self()];

    tell("wait for job, until", job, (int64_t)deadline.ticks);
    *w = (struct watch){.item = job};
    look_at_watches();

    bool idle_at_first = w->was_idle;
    baton_status status =
        below(2) ? baton_work_wait(jobs[job], deadline) : baton_select(&only, 1, NULL, deadline);

    read_clock();
    w->item = NOBODY;
    if (status == BATON_OK)
        compare("whether the job was ever idle", true, w->was_idle);
    else if (status == BATON_CANCELLED)
        compare("whether it was cancelled", true,
                self() < WORKERS && model.workers[self()].cancelled);
    else if (status == BATON_TIMED_OUT)
        compare("whether the deadline has come", true, model.now >= deadline.ticks);
    else
        compare("whether the job was idle", false, idle_at_first);
}

/* These waits have no deadline, so two workers might wait for each other for ever. */
static void withdraw_and_wait(void)
{
    int item = (int)below(JOBS + TIMERS);
    struct watch *w = &watches[self()];

    for (int i = 0; self() < WORKERS && i < WORKERS; i++) {
        if (watches[i].item != NOBODY && watches[i].withdraws)
            return;
    }
    tell("withdraw and wait for", item, 0);

    bool expected = item < JOBS ? model_cancel(item) : model_stop(item - JOBS);

    *w = (struct watch){.item = item, .withdraws = true};
    look_at_watches();

    bool result = item < JOBS ? baton_work_cancel_and_wait(jobs[item])
                              : baton_timer_stop_and_wait(&timers[item - JOBS]);

    read_clock();
    compare("the result of a withdrawal", result, expected);
    compare("whether it is idle", true, is_idle(w));
    w->item = NOBODY;
}

static void spawn_worker(void)
{
    int worker = (int)below(WORKERS), queue = (int)below(queue_count), priority = 1 + (int)below(3);

    if (!model.workers[worker].alive) {
        tell("spawn worker, for queue", worker, queue);
        tell("give worker priority", worker, priority);
        model.workers[worker] = (model_worker){true, .queue = queue, priority};
        baton_group_spawn(&workers, &tasks[worker], run_worker, &queues[queue], priority);
    }
}

static void cancel_worker(void)
{
    int worker = (int)below(WORKERS);

    if (model.workers[worker].alive) {
        tell("cancel worker", worker, 0);
        model.workers[worker].cancelled = true;
        baton_task_cancel(&tasks[worker]);
    }
}

static void yield(void)
{
    tell("yield, at priority", baton_task_priority(baton_task_self()), 0);
    baton_yield();
    read_clock();
    model_all_wait_above(baton_task_priority(baton_task_self()));
}

/* Behind a shield, a cancelled worker stays in its job. */
static void block(void)
{
    baton_ticks until = choose_time();
    bool shielded = below(2);

    tell("sleep, if shielded, until", shielded, (int64_t)until);
    if (shielded)
        baton_shield_begin();
    baton_sleep_until(baton_at(until));
    if (shielded)
        baton_shield_end();
    read_clock();
}

static void compute(void)
{
    baton_ticks until = choose_time() + below(2);

    tell("compute until", 0, (int64_t)until);
    computing = true;
    baton_host_advance(until - model.now);
    read_clock();
    computing = false;
}

static void handle(void *unused)
{
    static void (*const calls[])(void) = {submit, submit,         submit, cancel, start,
                                          start,  start_periodic, stop,   ask};

    (void)unused;
    read_clock();
    for (unsigned count = 1 + below(3); count; count--)
        calls[below(sizeof calls / sizeof *calls)]();
}

static void interrupt_now(void)
{
    baton_host_raise(DEVICE);
}

static void interrupt_later(void)
{
    baton_host_raise_at(DEVICE, baton_at(choose_time()));
}

static void (*const calls[])(void) = {
    block,
    submit,
    cancel,
    replace_job,
    start,
    start_periodic,
    stop,
    spawn_worker,
    cancel_worker,
    yield,
    compute,
    interrupt_now,
    interrupt_later,
    ask,
    await_job,
    withdraw_and_wait,
};

#define CALLS (sizeof calls / sizeof *calls)

/* Each program favours some calls and leaves others out, which reaches rarer states than a mix. */
static unsigned weights[CALLS];

static void make_random_call(void)
{
    unsigned call;

    do
        call = below(CALLS);
    while (below(20) >= weights[call]);
    step++;
    calls[call]();
}

/* ---- A program ---- */

static int run_client(void *unused)
{
    (void)unused;
    read_clock();
    while (step < LONGEST_PROGRAM)
        make_random_call();
    return 0;
}

static void set_up(void)
{
    model = (struct work_model){.now = baton_now()};
    FOR_WATCHES (w)
        w->item = NOBODY;
    queue_count = 1 + below(QUEUES);
    for (unsigned i = 0; i < CALLS; i++)
        weights[i] = calls[i] == block ? 2 + below(18) : below(3) ? below(20) : 0;
    for (int i = 0; i < QUEUES; i++)
        queues[i] = (baton_work_queue){0};
    for (int i = 0; i < JOBS; i++)
        make_job(i);
    for (int i = 0; i < TIMERS; i++) {
        model.timers[i].queue = (int)below(queue_count);
        baton_timer_init(&timers[i], &queues[model.timers[i].queue], run_timer, &timers[i]);
    }
    for (int i = 0; i < WORKERS; i++)
        spawn_worker();
    for (int i = WORKERS; i < WORKERS + CLIENTS; i++)
        baton_group_spawn(&clients, &tasks[i], run_client, NULL, (int)below(5));
}

static void run_program(void)
{
    set_up();
    baton_group_wait(&clients, NULL, BATON_FOREVER);

    /* The last sleeps, timers and interrupt come, with no call to make up for a lost wake-up. */
    baton_sleep_us((uint64_t)(LONGEST_WAIT + 2) * GRID_US);
    read_clock();
    for (int i = 0; i < WORKERS; i++)
        model.workers[i].cancelled = true;
    baton_group_stop(&workers);
    for (int i = 0; i < TIMERS; i++)
        stop_timer(i);
    for (int i = 0; i < JOBS; i++) {
        cancel_job(i);
        free(jobs[i]);
    }
}

int main(int argc, char **argv)
{
    for (int i = 0; i < WORKERS + CLIENTS; i++)
        baton_task_init(&tasks[i], "random", stacks[i], sizeof *stacks);
    baton_irq_attach(DEVICE, handle, NULL);
    baton_irq_enable(DEVICE);
    run_programs(argc, argv, run_program);
    return 0;
}
