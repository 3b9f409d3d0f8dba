/* Each kind of object, in each of the ways in which it can be in use. */
#ifndef USES_H
#define USES_H

#include <baton/baton.h>

#include <threads.h>

typedef union any_object {
    baton_task task;
    baton_coro coro;
    baton_sem sem;
    baton_mutex mutex;
    baton_cond cond;
    baton_flags flags;
    baton_queue queue;
    baton_stream stream;
    baton_pool pool;
    baton_group group;
    baton_work job;
    baton_timer timer;
    baton_work_queue work_queue;
    baton_case select_case;
    mtx_t mtx;
    cnd_t cnd;
    thrd_t thrd;
} any_object;

typedef struct use {
    const char *name;
    size_t size;
    void (*init)(any_object *);    /* zeroes it, if its kind has no call for that */
    void (*begin)(any_object *);   /* puts it in use, and calls meanwhile() */
    bool (*end)(any_object *);     /* ends the use by ordinary calls, and says if they worked */
    void (*call_on)(any_object *); /* the caller's own use of it, where `end` makes none */
} use;

const use *find_use(const char *name);

/* Is called once the object is in use: from inside it, if it is a running task or coroutine. */
void meanwhile(any_object *object);

/* An object that has storage is given other storage if it is this one. */
extern any_object copy;

/* What a select's case, and whatever must stay blocked, waits for. */
extern baton_sem gate;

#endif
