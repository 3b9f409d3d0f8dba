/* Choosing the task to run: scheduling points, time slices and idling. */

#include "run_queue.h"

#include "../base/check.h"
#include "../base/hooks.h"
#include "../task/cancel.h"
#include "alarm.h"
#include "pending.h"

baton_level baton_levels[BATON_PRIORITY_HIGHEST + 1];
baton_level *baton_top = baton_levels;

/*
 * From when the current task leaves its ring until the next is picked, no task is running. If the
 * current one is woken meanwhile, it goes last like any other.
 */
static bool between_tasks;

/* ---- The rings ---- */

static inline void restore_first(void)
{
    if (!between_tasks)
        baton_current->level->first = baton_current;
}

void baton_make_ready(baton_task *task)
{
    if (task->level > baton_top) {
        baton_make_ready_on_top(task, task->level);
    } else {
        restore_first();
        BATON_RING_APPEND(task->level->first, task, ready);
    }
}

void baton_move_ready_task(baton_task *task, baton_level *level)
{
    restore_first();
    BATON_RING_REMOVE(task->level->first, task, ready);
    task->level = level;
    task->outranked = false;
    BATON_RING_APPEND(level->first, task, ready);
    restore_first();
    if (level > baton_top)
        baton_top = level;
    baton_attention.for_.reschedule = true;
}

static inline void go_behind_equals(baton_task *task)
{
    task->level->first = task->ready.next;
}

void baton_end_slice(void)
{
    baton_attention.for_.slice_over = true;

    /* A turn that a more urgent task broke into ends too, or its equals could starve. */
    for (baton_level *level = baton_levels; level <= baton_top; level++) {
        baton_task *first = level->first;

        if (first && first->outranked) {
            first->outranked = false;
            go_behind_equals(first);
        }
    }
}

/* ---- Scheduling points ---- */

static BATON_NOINLINE baton_task *pick(void)
{
    baton_attention.for_.slice_over = false;
    baton_attention.for_.reschedule = false;
    return baton_most_urgent();
}

BATON_NOINLINE baton_task *baton_switch(baton_task *next)
{
    return baton_switch_inline(next);
}

baton_task *baton_yield_slowly(void)
{
    baton_require_may_block();
    if (BATON_SHORT_CUTS)
        baton_deliver_one();
    baton_deliver_if_news();
    go_behind_equals(baton_current);
    return pick();
}

baton_task *baton_give_way(void)
{
    baton_require_may_block();
    baton_deliver_if_news();

    baton_task *self = baton_current;

    if (BATON_UNLIKELY(baton_attention.for_.slice_over)) {
        go_behind_equals(self);
    } else {
        self->level->first = self;
        self->outranked = true;
    }
    return pick();
}

baton_status baton_checkpoint_slowly(void)
{
    baton_task *self = baton_switch(baton_give_way());

    self->outranked = false;
    return baton_is_stopping(self) ? BATON_CANCELLED : BATON_OK;
}

/* ---- Idling ---- */

static void idle(void)
{
    if (BATON_CHECKS) {
        baton_stack_check(baton_running);
        baton_check_deadlock();
    }
    if (BATON_TRACE)
        baton_trace_run(NULL);
    baton_alarm_stop_slices();

    /* With interrupts masked, one that comes after this test still ends the sleep. */
    baton_irq_state state = baton_port_mask();

    if (!baton_attention.for_.news)
        baton_board_idle();
    baton_port_unmask(state);
    baton_alarm_start_slices();
}

baton_task *baton_await_ready_task(void)
{
    between_tasks = true;
    for (;;) {
        baton_deliver();

        baton_task *next = pick();

        if (next) {
            between_tasks = false;
            return next;
        }
        idle();
    }
}
