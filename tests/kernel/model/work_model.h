/*
 * A model of what work.h promises. Which worker takes a job is open, so it predicts no schedule: it
 * is told of each event, and ends the test at one that the promises forbid.
 */
#ifndef WORK_MODEL_H
#define WORK_MODEL_H

#include <stdbool.h>
#include <stdint.h>

#define QUEUES 2
#define WORKERS 4
#define JOBS 4
#define TIMERS 4
#define NOBODY (-1)

typedef struct model_worker {
    bool alive, cancelled, busy;
    int queue, priority;
    int item; /* what it is busy with: a job, or JOBS plus a timer */
} model_worker;

/* A `place` is a stamp that orders events, and 0 for one that has not happened. */
typedef struct model_job {
    long place; /* of its submission, while it waits */
    int queue;
    uint64_t submitted_at;
} model_job;

typedef struct model_timer {
    long place;       /* of its latest setting, while it is set */
    long first_place; /* of its start, which for a periodic timer may be periods ago */
    long found_due;   /* when a worker first started something else although this was due */
    int queue;
    uint64_t set_at, due, period;
    bool catch_up;
    uint32_t missed;
} model_timer;

extern struct work_model {
    model_worker workers[WORKERS];
    model_job jobs[JOBS];
    model_timer timers[TIMERS];
    uint64_t now;
    long stamps;
} model;

/* These three return what the kernel's call must. */
bool model_submit(int job, int queue);
bool model_cancel(int job);
bool model_stop(int timer);

/* `period` is 0 for a timer that runs once. */
void model_start(int timer, uint64_t due, uint64_t period, bool catch_up);

/* Whether a worker other than `task` is in this job or callback. */
bool model_is_running(int item, int task);

void model_job_begins(int job, int worker);
void model_timer_begins(int timer, int worker);

/* No task above `priority` is ready, so none of those may have anything left to do. */
void model_all_wait_above(int priority);

/* The CPU has been idle since the last event, if the clock has moved. */
void model_idle_until(uint64_t now);

#endif
