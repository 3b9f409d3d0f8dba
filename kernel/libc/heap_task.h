/* Tasks whose record and stack are on the heap, which C11's threads are too. */
#ifndef BATON_HEAP_TASK_H
#define BATON_HEAP_TASK_H

#include "../task/task.h"

/* Spawns one that can be joined, or returns NULL. If it ends detached, it frees itself. */
baton_task *baton_heap_task_spawn(const char *name, size_t stack_size, baton_task_entry *entry,
                                  void *argument, int priority);

/* For a task that has ended and is free. One that is not on the heap is left alone. */
void baton_heap_task_free(baton_task *task);

/* Whether it has ended detached, and is about to be freed. */
bool baton_heap_task_is_abandoned(const baton_task *task);

/* Any other exit hook must end by calling this. For a task that frees itself, it doesn't return. */
void baton_heap_task_end(void);

#endif
