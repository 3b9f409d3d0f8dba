/*
 * Looking for damage. Initialising, zeroing or dropping an object can't be refused in advance, but
 * a task that was using the object no longer agrees with it.
 */
#ifndef BATON_DAMAGE_H
#define BATON_DAMAGE_H

#include "../task/task.h"

/* Whether this is a live task's record. */
bool baton_record_is_whole(const baton_task *task);

/* The same for any address. The ring of live tasks must have it after `previous`, unless NULL. */
bool baton_is_whole_task(const baton_task *task, const baton_task *previous);

/* Goes through the live tasks, up to the first whose record is not whole. */
#define BATON_EACH_WHOLE_TASK(task)                                                                \
    for (const baton_task *task = baton_all_tasks, *previous_ = NULL;                              \
         (!previous_ || task != baton_all_tasks) && baton_is_whole_task(task, previous_);          \
         previous_ = task, task = task->all.next)

/* In the order in which one kind of damage can pass for the next. */
typedef enum baton_aspect {
    BATON_ITS_STACK,
    BATON_ITS_COROUTINE,
    BATON_ITS_CASES,
    BATON_ITS_GROUP,
    BATON_ITS_MUTEXES,
    BATON_ITS_WAITS,
    BATON_ALL_IS_WELL,
} baton_aspect;

typedef struct baton_inspection {
    const baton_task *task; /* whose record is whole */
    unsigned most_steps;    /* along any one wait list or chain of mutexes */
    /* What is being looked at, and so in the end what is damaged. For a wait it is the waiter. */
    const void *volatile object;
    volatile uint8_t aspect;
} baton_inspection;

/* It follows pointers without trying them, so damage may also make it trap. */
void baton_inspect(void *inspection);

/* For a report: catches that trap, and goes as far as need be. Returns whether there is damage. */
bool baton_find_damage(const baton_task *task, baton_inspection *found);

#endif
