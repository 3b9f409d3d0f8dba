/*
 * A reference model of the scheduling rules, which shares no code with the kernel. It has no lists,
 * heap or fast path: it stamps each task with a number, and searches.
 */
#ifndef MODEL_H
#define MODEL_H

#include <baton/config.h>
#include <baton/status.h>

#define TASKS 6
#define SEMS 2
#define SEM_LIMIT 2
#define MUTEXES 3
#define QUEUE_SIZE 2
#define STREAM_SIZE 4
#define BLOCKS 2
#define CASES 3
#define NOBODY (-1)
#define NO_WAIT 0
#define FOREVER UINT64_MAX

/* Programs use four priorities, so that many tasks are equal. They are spread over the range. */
#define LEVEL(n) ((n) * (BATON_PRIORITY_COUNT - 4) / 4)

/* The first of these are requests: what can be waited for, alone or in a select. */
/* clang-format off */
#define VERBS(X) \
    X(TAKE) X(LOCK) X(COND) X(FLAGS) X(SEND) X(RECEIVE) X(WRITE) X(READ) X(ALLOC) X(JOIN) X(GROUP) \
    X(SEND_FRONT) X(PEEK) X(READ_LEAST) \
    X(SELECT) X(COND_WAIT) X(SLEEP) X(YIELD) X(CHECKPOINT) X(COMPUTE) X(EXIT) \
    X(GIVE) X(UNLOCK) X(SIGNAL) X(BROADCAST) X(SET) X(CLEAR) X(FREE) X(CLOSE) X(OVERWRITE) \
    X(SPAWN) X(CANCEL) X(SHIELD) X(UNSHIELD) X(SUSPEND) X(RESUME) X(PRIORITY)
/* clang-format on */

#define ENUMERATOR(name) name,
typedef enum verb {
    VERBS(ENUMERATOR) VERB_COUNT
} verb;

typedef struct request {
    verb verb;
    int object;    /* which semaphore, mutex or task; for FLAGS, the mode; for READ_LEAST, that */
    uint32_t data; /* a message, bits, a size, a priority, a result or a duration */
} request;

typedef struct operation {
    request what;
    request cases[CASES];
    int case_count;
    uint64_t deadline;
    bool from_handler;
} operation;

typedef struct outcome {
    baton_status status;
    int chosen; /* 0 outside a select */
    uint32_t value;
} outcome;

typedef struct model_task {
    enum {
        FREE_TASK,
        ENDED,
        READY,
        WAITING,
        SUSPENDED_READY,
        SUSPENDED_WAITING,
        SUSPENDED_ITSELF
    } state;
    enum {
        RETURNS,
        POINT_THEN_RETURNS,
        POINT_THEN_ATTEMPTS,
        ATTEMPTS,
        RELOCKS
    } stage;
    bool spawned, in_group, cancelled, outranked, relocking;
    int own_priority, priority, shields;
    long place, timeout_place; /* among its equals, ready or waiting; and among equal deadlines */
    uint32_t result;
    operation call;
    outcome outcome;
} model_task;

extern struct model {
    model_task tasks[TASKS];
    int running; /* the task whose call returns next; NOBODY if all wait forever */
    uint64_t now;
    bool open_question; /* the rules allow more than one order here, so prediction ends */

    unsigned sems[SEMS], free_blocks, message_count, byte_count;
    int owners[MUTEXES];
    uint32_t flags, messages[QUEUE_SIZE], group_result;
    uint8_t bytes[STREAM_SIZE];
    bool closed;

    uint64_t slice, slice_end;
    bool slice_over;
    long stamps;
} model;

#define FOR_TASKS(t) for (model_task *t = model.tasks; t < model.tasks + TASKS; t++)

/* Does all of a request for a task, or nothing. */
baton_status model_perform(request r, int task, uint32_t *value);

/* Changes nothing if the queue is closed. */
baton_status model_overwrite(uint32_t message);

/* Whether the request has its answer whatever the object holds, and so needs no turn. */
bool model_never_waits(request r);

/* Starts with task 0 running at `priority`, at the beginning of a time slice. */
void model_start(uint64_t now, uint64_t slice, int priority);

/* Has the running task make a call, and goes on until some task's call returns, or one starts. */
void model_call(const operation *call);

#endif
