#include "work_model.h"

#include "programs.h"

struct work_model model;

bool model_submit(int job, int queue)
{
    if (model.jobs[job].place)
        return false;
    model.jobs[job] = (model_job){++model.stamps, queue, model.now};
    return true;
}

bool model_cancel(int job)
{
    bool was_waiting = model.jobs[job].place;

    model.jobs[job].place = 0;
    return was_waiting;
}

bool model_stop(int timer)
{
    bool was_set = model.timers[timer].place;

    model.timers[timer].place = 0;
    return was_set;
}

static void set(model_timer *t, uint64_t due)
{
    t->place = ++model.stamps;
    t->found_due = 0;
    t->set_at = model.now;
    t->due = due;
}

void model_start(int timer, uint64_t due, uint64_t period, bool catch_up)
{
    model_timer *t = &model.timers[timer];

    *t = (model_timer){.queue = t->queue, .period = period, .catch_up = catch_up};
    set(t, due);
    t->first_place = t->place;
}

bool model_is_running(int item, int task)
{
    for (int i = 0; i < WORKERS; i++) {
        if (i != task && model.workers[i].busy && model.workers[i].item == item)
            return true;
    }
    return false;
}

/* ---- Order ---- */

static bool waits_in(const model_job *j, int queue)
{
    return j->place && j->queue == queue;
}

static bool is_due_in(const model_timer *t, int queue)
{
    return t->place && t->queue == queue && t->due <= model.now;
}

/* A timer joins the jobs at some moment from when it is due until a worker next starts anything. */
static bool job_precedes_timer(const model_job *j, const model_timer *t)
{
    return j->place < t->place || j->submitted_at < t->due;
}

static bool timer_precedes_job(const model_timer *t, const model_job *j)
{
    return t->found_due && t->found_due < j->place;
}

/* One that is set for a time gone by may find the other among the jobs already. */
static bool timer_precedes_timer(const model_timer *a, const model_timer *b)
{
    if (a->due == b->due)
        return a->place < b->first_place;
    return a->due < b->due && (a->place < b->place || a->set_at < b->due);
}

static void begin(int worker, int queue, int item)
{
    model_worker *w = &model.workers[worker];

    compare("the queue of the worker", w->queue, queue);
    compare("whether a cancelled worker starts a job", w->cancelled, false);
    w->busy = true;
    w->item = item;
    for (model_timer *t = model.timers; t < model.timers + TIMERS; t++) {
        if (is_due_in(t, queue) && !t->found_due)
            t->found_due = ++model.stamps;
    }
}

void model_job_begins(int job, int worker)
{
    model_job *j = &model.jobs[job];

    compare("whether the job was waiting", true, j->place != 0);
    for (int i = 0; i < JOBS; i++) {
        if (waits_in(&model.jobs[i], j->queue) && model.jobs[i].place < j->place)
            compare("the next job", job, i);
    }
    for (int i = 0; i < TIMERS; i++) {
        if (is_due_in(&model.timers[i], j->queue) && timer_precedes_job(&model.timers[i], j))
            compare("the timer that a job overtook", i, NOBODY);
    }
    j->place = 0;
    begin(worker, j->queue, job);
}

void model_timer_begins(int timer, int worker)
{
    model_timer *t = &model.timers[timer];

    compare("whether the timer was set", true, t->place != 0);
    compare("whether the timer is due", true, t->due <= model.now);
    for (int i = 0; i < JOBS; i++) {
        if (waits_in(&model.jobs[i], t->queue) && job_precedes_timer(&model.jobs[i], t))
            compare("the job that a timer overtook", i, NOBODY);
    }
    for (int i = 0; i < TIMERS; i++) {
        if (is_due_in(&model.timers[i], t->queue) && timer_precedes_timer(&model.timers[i], t))
            compare("the next timer", timer, i);
    }
    t->place = 0;
    begin(worker, t->queue, JOBS + timer);
    if (t->period) {
        uint64_t periods_late = (model.now - t->due) / t->period;

        t->missed += t->catch_up ? periods_late > 0 : periods_late;
        set(t, t->due + t->period * (t->catch_up ? 1 : 1 + periods_late));
    }
}

/* ---- Nothing is left waiting ---- */

/* A free worker that is no more urgent may be the one that was woken, and not have run yet. */
static bool has_idle_worker_above(int queue, int priority)
{
    bool found = false;

    for (const model_worker *w = model.workers; w < model.workers + WORKERS; w++) {
        if (!w->alive || w->busy || w->queue != queue)
            continue;
        if (w->priority <= priority)
            return false;
        compare("whether a cancelled worker goes on waiting", w->cancelled, false);
        found = true;
    }
    return found;
}

void model_all_wait_above(int priority)
{
    for (int queue = 0; queue < QUEUES; queue++) {
        if (!has_idle_worker_above(queue, priority))
            continue;
        for (int i = 0; i < JOBS; i++) {
            if (waits_in(&model.jobs[i], queue))
                compare("the job that an idle worker left waiting", i, NOBODY);
        }
        for (int i = 0; i < TIMERS; i++) {
            if (is_due_in(&model.timers[i], queue))
                compare("the due timer that an idle worker left waiting", i, NOBODY);
        }
    }
}

void model_idle_until(uint64_t now)
{
    if (now > model.now) {
        model.now = now - 1;
        model_all_wait_above(NOBODY);
        model.now = now;
    }
}
