/* What the rest of the kernel knows about tasks. */
#ifndef BATON_KERNEL_TASK_H
#define BATON_KERNEL_TASK_H

#include "../base/check.h"

#include <baton/task.h>

typedef enum baton_life {
    BATON_LIFE_FREE,     /* never spawned, joined, or ended detached */
    BATON_LIFE_ENDED,    /* and not yet joined */
    BATON_LIFE_JOINABLE, /* this and the next are live */
    BATON_LIFE_DETACHED,
} baton_life;

/* The ring of live tasks, oldest first. The timer interrupt reads it. */
extern baton_task *baton_all_tasks;

extern const struct baton_wait_kind baton_join_kind;

/* If set, each task calls it as it ends. It may block. */
extern void (*baton_task_exit_hook)(void);

/* How many device sources the firmware has enabled. Any of them might wake a task. */
extern volatile unsigned baton_enabled_devices;

BATON_HOT bool baton_is_live(const baton_task *task)
{
    return task->life >= BATON_LIFE_JOINABLE;
}

/* `function` is the name of the public function that was called. */
BATON_HOT void baton_require_joinable(const baton_task *task, const char *function)
{
    REQUIRE_TASK(function);
    REQUIRE(task != baton_current, "joined itself");
    REQUIRE_OF(task->root.entry, "joined a task that was never spawned:", baton_task_name(task));
    REQUIRE_OF(task->life != BATON_LIFE_DETACHED, "joined a detached task:", baton_task_name(task));
}

static inline void baton_require_priority(const baton_task *task, int priority)
{
    REQUIRE_OF(priority >= BATON_PRIORITY_LOWEST && priority <= BATON_PRIORITY_HIGHEST,
               "gave a priority outside 0 to 7 to", baton_task_name(task));
}

/* Brings a task's priority into line with its own and its mutexes' waiters. Needs a delivery. */
void baton_task_update_priority(baton_task *task);

/* While any task is stopping, all fast paths are off, so that none needs to look for a cancel. */
void baton_count_stopping(int change);

/* All of a spawn that needs no running task. */
void baton_task_start(baton_task *task, baton_task_entry *entry, void *argument, int priority);

#endif
