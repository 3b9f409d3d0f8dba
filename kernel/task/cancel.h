/* Cancellation, and the shields that put it off. */
#ifndef BATON_CANCEL_H
#define BATON_CANCEL_H

#include <baton/task.h>

/* Whether the task's waits return BATON_CANCELLED. */
static inline bool baton_is_stopping(const baton_task *task)
{
    return task->cancelled && !task->shields;
}

/* While any task is stopping, all fast paths are off, so that none needs to look for a cancel. */
void baton_count_stopping(int change);

#endif
