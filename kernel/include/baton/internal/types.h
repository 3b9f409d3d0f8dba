/*
 * Internal: the layouts of the kernel's objects. They are visible only so that firmware can own the
 * storage. Every field is private, and may change in any release.
 */
#ifndef BATON_INTERNAL_TYPES_H
#define BATON_INTERNAL_TYPES_H

#include <baton/internal/arch.h>
#include <baton/internal/ring.h>
#include <baton/time.h>

struct baton_task;

typedef struct baton_stack {
    const char *name;
    uintptr_t *canary; /* the lowest word, which holds its own address */
    void *top;
    bool painted;
} baton_stack;

struct baton_coro {
    baton_context contexts[2];  /* its own, while it is suspended; its resumer's, while it runs */
    struct baton_coro *resumer; /* NULL unless it is inside a resume */
    union {
        void *(*body)(void *value);   /* NULL once it has finished */
        int (*entry)(void *argument); /* in a task's root */
    };
    baton_stack stack;
};

/* A time that needs no padding before it. */
typedef uint64_t baton_stored_ticks __attribute__((aligned(4)));

/* A node of a heap that is ordered by time: see timeouts.h. */
typedef struct baton_timeout {
    baton_stored_ticks at;
    uint32_t arrival;
    union {
        struct baton_timeout *child[2];
        struct baton_timeout *next; /* among the recent ones: see alarm.c */
    };
} baton_timeout;

/* Every object that can be waited for has one. */
typedef struct baton_waitlist {
    struct baton_waiter *first;          /* a ring: by priority, then by arrival */
    struct baton_waitlist *next_pending; /* not NULL while the list awaits baton_deliver() */
    const struct baton_wait_kind *kind;  /* set by whoever waits, so that zeroed objects work */
#if BATON_TRACE
    uint64_t pended_at;
#endif
} baton_waitlist;

/* One thing that a task is waiting for. */
typedef struct baton_waiter {
    BATON_RING(struct baton_waiter) link;
    baton_waitlist *list;
    struct baton_task *task;
    void *request;             /* what the operation works on, such as a message */
    struct baton_waiter *also; /* a ring of a select's cases and its task's own; otherwise NULL */
} baton_waiter;

/* The ready tasks of one priority, in a ring: see run_queue.h. */
typedef struct baton_level {
    struct baton_task *first;
} baton_level;

struct baton_task {
    baton_task_context context;
    BATON_RING(struct baton_task) ready; /* next is NULL unless the task is ready or running */
    baton_level *level;                  /* its priority now, with what it has inherited */
    baton_waiter waiter;                 /* on a list whenever the task is live and not ready */
    struct baton_mutex *held;            /* the mutexes it owns, latest first */
    union {
        baton_timeout timeout;
        int result; /* once it has ended */
    };
    uint8_t ties; /* what else its wait is in: see alarm.h */
    bool recent;  /* its timeout is among the recent ones */
    uint8_t life; /* a baton_life */
    uint8_t own_priority;
    uint8_t shields;
    bool cancelled;
    bool outranked; /* it gave way in the middle of its turn, and so has kept its place */
    BATON_RING(struct baton_task) all;
    baton_waitlist joiners;
    struct baton_group *group;
    uint16_t watch_limit, watch_silence; /* in the watchdog's rounds; a limit of 0 is none */
#if BATON_TRACE
    struct {
        uint64_t spawned_at, ended_at, woken_at, cpu_time, longest_run, worst_wake;
    } stats;
#endif
    struct baton_coro root; /* the task's own stack, as the outermost coroutine */
};

struct baton_group {
    baton_waitlist waiters;
    unsigned members;
    int result;
    bool cancelled;
};

struct baton_sem {
    baton_waitlist waiters;
    unsigned count;
    unsigned ceiling; /* the first count that is too high; 0 stands for UINT_MAX + 1 */
};

struct baton_mutex {
    baton_waitlist waiters;
    struct baton_task *owner;
    struct baton_mutex *next_held;
};

struct baton_cond {
    baton_waitlist waiters;
};

struct baton_flags {
    baton_waitlist waiters;
    uint32_t bits;
};

struct baton_queue {
    baton_waitlist receivers, senders;
    unsigned char *first, *last, *head, *tail; /* slots */
    size_t message_size;
    size_t count;
    size_t capacity; /* 0 once the queue is closed */
};

/*
 * One side of a stream. Bytes are claimed, then copied with interrupts on, then published to the
 * other side; a handler that interrupts a copy leaves the publishing to the task it interrupted.
 */
typedef struct baton_stream_side {
    baton_waitlist waiters;
    size_t position;  /* where the next claim starts */
    size_t available; /* bytes that can be claimed */
    size_t claimed;   /* bytes not yet published */
} baton_stream_side;

struct baton_stream {
    baton_stream_side reader, writer;
    unsigned char *buffer;
    size_t capacity;
};

/* The word before each block of a pool. */
typedef union baton_block_header {
    struct baton_pool *owner;            /* while the block is in use */
    union baton_block_header *next_free; /* otherwise */
} baton_block_header;

struct baton_pool {
    baton_waitlist waiters;
    baton_block_header *free;
};

struct baton_work {
    BATON_RING(struct baton_work) link;
    struct baton_work_queue *queue; /* NULL unless it is waiting to run */
    void (*function)(void *argument);
    void *argument;
};

struct baton_work_queue {
    struct baton_sem bell; /* rung when there is something new to look at */
    struct baton_work *first;
    baton_timeout *timers;
};

struct baton_timer {
    baton_timeout timeout;
    baton_ticker ticker; /* its period is 0 in a one-shot timer */
    struct baton_work work;
    struct baton_work_queue *queue;
    void (*function)(void *argument);
    void *argument;
};

typedef struct baton_flags_request {
    uint32_t bits;
    unsigned mode;
    uint32_t *matched;
} baton_flags_request;

typedef struct baton_stream_request {
    void *data;
    size_t size;
    size_t *count;
} baton_stream_request;

struct baton_case {
    baton_waiter waiter;
    const struct baton_wait_kind *kind;
    bool has_own_request;
    union {
        baton_flags_request flags;
        baton_stream_request stream;
    } own;
};

#endif
