/*
 * The run queue: a ring of ready tasks for each priority. Only tasks touch it, so it is never
 * masked.
 *
 * The running task is the first of its ring. Unless `reschedule` is set, that ring is baton_top.
 * A switch within a ring leaves the level's `first` at some other member, to save the store.
 */
#ifndef BATON_RUN_QUEUE_H
#define BATON_RUN_QUEUE_H

#include <baton/task.h>

extern baton_level baton_levels[BATON_PRIORITY_HIGHEST + 1];

/* No level above it has a task. It is lowered only when a task is picked. */
extern baton_level *baton_top;

static inline bool baton_is_ready(const baton_task *task)
{
    return task->ready.next != NULL;
}

/* Puts a task last in its ring. */
void baton_make_ready(baton_task *task);

/* The same for a task that outranks every ready one, and so has its ring to itself. */
static inline void baton_make_ready_on_top(baton_task *task, baton_level *level)
{
    baton_top = level;
    level->first = task->ready.next = task->ready.prev = task;
    baton_attention.for_.reschedule = true;
}

/* Takes the running task out of its ring, and returns the ring's new first, or NULL. */
static inline baton_task *baton_make_running_unready(baton_task *self)
{
    baton_task *next = self->ready.next, *prev = self->ready.prev;

    prev->ready.next = next;
    next->ready.prev = prev;
    self->ready.next = NULL;
    return self->level->first = next == self ? NULL : next;
}

/* Moves a ready task to another level. */
void baton_move_ready_task(baton_task *task, baton_level *level);

/* The most urgent ready task, or NULL. The running task's level must have its true first. */
static inline baton_task *baton_most_urgent(void)
{
    baton_level *level = baton_top;

    while (BATON_UNLIKELY(!level->first)) {
        if (level == baton_levels)
            return NULL;
        baton_top = --level;
    }
    return level->first;
}

/*
 * A scheduling point, up to its switch: delivers news, and returns the task to run. The caller
 * clears its own `outranked` when it runs again.
 */
baton_task *baton_give_way(void);

/* For a task that has stopped being ready: delivers news, and idles until some task can run. */
baton_task *baton_await_ready_task(void);

/* Has the running task go behind its equals at its next scheduling point. */
void baton_end_slice(void);

#endif
