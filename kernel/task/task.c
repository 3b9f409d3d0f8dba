/* The life of a task: spawn, exit and join. */

#include "task.h"

#include "../coro/stack.h"
#include "../sched/alarm.h"
#include "../sched/wait.h"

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

/* The port passes its result to baton_task_exit(), so that it needs no frame. */
BATON_FACT(starts, task, baton_task_spawn, baton_task_run, baton_task_exit);
BATON_FACT(calls, baton_task_run, entry);
static int baton_task_run(void *context)
{
    baton_task *self = context;

    baton_stack_guard(&self->root);
    return self->root.entry(self->waiter.request);
}

void baton_task_start(baton_task *task, baton_task_entry *entry, void *argument, int priority)
{
    baton_stack *stack = &task->root.stack;

    task->root.entry = entry;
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
        baton_stack_refresh(stack);
    baton_port_make_task_context(&task->context, stack->canary, stack->top, baton_task_run);

    baton_locals *locals = baton_port_locals_of(&task->context);

    locals->current = task;
    locals->running = &task->root;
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

static baton_status attempt_join(baton_waitlist *list, void *result, baton_task *joiner)
{
    baton_task *task = BATON_CONTAINER(list, baton_task, joiners);

    (void)joiner;
    if (baton_is_live(task))
        return BATON_WOULD_BLOCK;
    task->life = BATON_LIFE_FREE;
    if (result)
        *(int *)result = task->result;
    return BATON_OK;
}

BATON_FACT(calls, baton_task_exit, exit_hook);
BATON_ENTRY_POINT void baton_task_exit(int result)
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
    if (self->recent)
        baton_alarm_retire(&self->timeout);
    self->result = result;
    self->life = self->life == BATON_LIFE_DETACHED ? BATON_LIFE_FREE : BATON_LIFE_ENDED;
    baton_trace_exit(self);
    /* Reports name only tasks of the ring, so this is the last chance to blame this one. */
    baton_stack_check_closely(baton_running);

    baton_irq_state state = baton_port_mask();

    BATON_RING_REMOVE(baton_all_tasks, self, all);
    baton_port_unmask(state);
    baton_serve_in_order(&self->joiners);

    struct baton_group *group = self->group;

    if (group) {
        group->members--;
        if (!group->result)
            group->result = result;
        baton_pend_if_awaited(&group->waiters);
    }
    /* The stack is in use until the switch, but no other task runs before then to reclaim it. */
    baton_task *next = baton_make_running_unready(self);

    if (!next || baton_attention.any)
        next = baton_await_ready_task();
    if (BATON_TRACE)
        baton_trace_run(next);
    baton_port_end_task(&next->context);
}

/* ---- Joining ---- */

const baton_wait_kind baton_join_kind = {attempt_join, baton_serve_in_order, .name = "task"};

BATON_FACT(deadline, baton_task_join, 2);
BATON_KEPT_WHOLE baton_status baton_task_join(baton_task *task, int *result,
                                              baton_deadline deadline)
{
    baton_require_joinable(task, __func__);
    if (baton_is_live(task) && !baton_attention.any && !baton_is_no_wait(deadline))
        return baton_switch(baton_park_until(&task->joiners, &baton_join_kind, result, deadline));
    return baton_wait(&task->joiners, &baton_join_kind, result, deadline);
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
