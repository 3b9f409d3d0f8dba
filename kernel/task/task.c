/* The life of a task: spawn, exit and join. */

#include "task.h"

#include "../base/check.h"
#include "../coro/stack.h"
#include "../sched/alarm.h"
#include "../sched/short_cuts.h"
#include "../sync/case.h"
#include "cancel.h"
#include "priority.h"

#include <stdlib.h>

baton_task *baton_all_tasks;
void (*baton_task_exit_hook)(void);

/* ---- Starting ---- */

void baton_task_init(baton_task *task, const char *name, void *stack, size_t stack_size)
{
    *task = (baton_task){.waiter.task = task};
    baton_stack_init(&task->root.stack, name, stack, stack_size,
                     BATON_CHECKS ? baton_port_task_overhead() : 0);
}

static void run_task(void *context)
{
    baton_task *self = context;

    baton_stack_guard(&self->root);
    baton_task_exit(self->entry(self->waiter.request));
}

void baton_task_start(baton_task *task, baton_task_entry *entry, void *argument, int priority)
{
    baton_stack *stack = &task->root.stack;

    task->entry = entry;
    task->waiter.request = argument; /* the waiter is idle until the task runs */
    task->own_priority = priority;
    task->level = &baton_levels[priority];
    task->life = BATON_LIFE_JOINABLE;
    task->cancelled = false;
    task->shields = 0;
    task->group = NULL;
    task->watch_limit = 0;
    baton_trace_spawn(task);
    baton_trace_wake(task);
    baton_make_ready(task);

    baton_irq_state state = baton_port_mask();

    BATON_RING_APPEND(baton_all_tasks, task, all);
    baton_port_unmask(state);
    if (BATON_CHECKS)
        baton_stack_refresh(stack, stack->top);
    baton_port_make_task_context(&task->context, stack->canary, stack->top, run_task);
    baton_set_up_locals(baton_port_locals_of(&task->context), task, &task->root);
}

BATON_KEPT_WHOLE void baton_task_spawn(baton_task *task, baton_task_entry *entry, void *argument,
                                       int priority)
{
    REQUIRE_TASK(__func__);
    REQUIRE(task->root.stack.canary, "spawned a task that has no stack");
    REQUIRE_OF(task->life == BATON_LIFE_FREE,
               "spawned a task that is live or not yet joined:", baton_task_name(task));
    REQUIRE_OF(entry, "gave no entry to", baton_task_name(task));
    baton_require_priority(task, priority);
    baton_task_start(task, entry, argument, priority);

    static bool slicing;

    if (BATON_UNLIKELY(!slicing)) {
        slicing = true;
        baton_alarm_start_slices();
        baton_deliver();
    }
}

/* ---- Ending ---- */

static inline baton_status attempt_join(baton_waitlist *list, void *result, baton_task *joiner)
{
    baton_task *task = CONTAINER_OF(list, baton_task, joiners);

    (void)joiner;
    if (baton_is_live(task))
        return BATON_WOULD_BLOCK;
    task->life = BATON_LIFE_FREE;
    if (result)
        *(int *)result = task->result;
    return BATON_OK;
}

static inline void wake_joiners(baton_waitlist *joiners)
{
    baton_waiter *first = joiners->first;

    if (BATON_SHORT_CUTS && BATON_LIKELY(first && first->link.next == first)) {
        attempt_join(joiners, first->request, first->task);
        baton_wake_first(joiners, first);
    } else {
        baton_serve_in_order(joiners);
    }
}

void baton_task_exit(int result)
{
    baton_task *self = baton_current;

    REQUIRE_TASK(__func__);
    if (baton_task_exit_hook)
        baton_task_exit_hook();
    REQUIRE(!self->held, "ended while holding a mutex");
    REQUIRE(!baton_critical_depth, "ended in a critical section");
    if (self->all.next == self)
        exit(0);

    if (baton_is_stopping(self))
        baton_count_stopping(-1);
    self->result = result;
    self->life = self->life == BATON_LIFE_DETACHED ? BATON_LIFE_FREE : BATON_LIFE_ENDED;
    baton_trace_exit(self);
    /* Reports name only tasks of the ring, so this is the last chance to blame this one. */
    baton_stack_check_closely(baton_running);

    baton_irq_state state = baton_port_mask();

    BATON_RING_REMOVE(baton_all_tasks, self, all);
    baton_port_unmask(state);
    wake_joiners(&self->joiners);

    baton_group *group = self->group;

    if (group) {
        group->members--;
        if (!group->result)
            group->result = result;
        baton_pend_if_awaited(&group->waiters);
    }
    /* The stack is in use until the switch, but no other task runs before then to reclaim it. */
    baton_task *next = baton_leave(self, NULL);

    if (BATON_TRACE)
        baton_trace_run(next);
    baton_port_end_task(&next->context);
}

/* ---- Joining ---- */

const baton_wait_kind baton_join_kind = {attempt_join, baton_serve_in_order, .name = "task"};

static void require_joinable(const baton_task *task, const char *function)
{
    REQUIRE_TASK(function);
    REQUIRE(task != baton_current, "joined itself");
    REQUIRE_OF(task->entry, "joined a task that was never spawned:", baton_task_name(task));
    REQUIRE_OF(task->life != BATON_LIFE_DETACHED, "joined a detached task:", baton_task_name(task));
}

BATON_KEPT_WHOLE baton_status baton_task_join(baton_task *task, int *result,
                                              baton_deadline deadline)
{
    require_joinable(task, __func__);
    if (baton_is_live(task) && deadline.ticks == BATON_NEVER)
        return baton_wait_after_attempt(&task->joiners, &baton_join_kind, result, BATON_FOREVER);
    return baton_wait(&task->joiners, &baton_join_kind, result, deadline);
}

baton_case baton_case_task_join(baton_task *task, int *result)
{
    require_joinable(task, __func__);
    return baton_make_case(&task->joiners, &baton_join_kind, result);
}

void baton_task_detach(baton_task *task)
{
    REQUIRE_TASK(__func__);
    REQUIRE_OF(!task->joiners.first,
               "detached a task that is being joined:", baton_task_name(task));
    task->life = baton_is_live(task) ? BATON_LIFE_DETACHED : BATON_LIFE_FREE;
}

/* ---- Finding ---- */

baton_task *baton_task_at(size_t index)
{
    REQUIRE_TASK(__func__);
    BATON_RING_FOREACH (task, baton_all_tasks, all) {
        if (index-- == 0)
            return task;
    }
    return NULL;
}

baton_task *baton_task_self(void)
{
    return baton_current;
}

const char *baton_task_name(const baton_task *task)
{
    return task->root.stack.name;
}
