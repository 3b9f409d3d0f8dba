/* Choosing the task to run: scheduling points, time slices and idling. */

#include "run_queue.h"

#include "alarm.h"
#include "check.h"
#include "pending.h"
#include "report/report.h"
#include "task.h"

baton_level baton_levels[BATON_PRIORITY_HIGHEST + 1];
baton_level *baton_top;

static bool slice_over;

BATON_NOINLINE baton_task *baton_switch(baton_task *next)
{
    return baton_switch_inline(next);
}

static inline baton_task *pick(void)
{
    baton_task *next = baton_most_urgent();

    slice_over = false;
    baton_attention.for_.reschedule = false;
    return next;
}

static inline void go_behind_equals(baton_task *self)
{
    self->level->first = self->ready.next;
}

void baton_end_slice(void)
{
    slice_over = true;
    baton_attention.for_.reschedule = true;

    /* It ends for those whose turn a more urgent task has broken into too, or equals could starve.
     */
    for (baton_level *level = baton_levels; level <= baton_top; level++) {
        baton_task *first = level->first;

        if (first && first->outranked) {
            first->outranked = false;
            go_behind_equals(first);
        }
    }
}

bool baton_slice_is_over(void)
{
    return slice_over;
}

baton_task *baton_yield_slowly(void)
{
    baton_require_may_block();
    if (BATON_SHORT_CUTS)
        baton_deliver_one();
    if (BATON_UNLIKELY(baton_attention.for_.news))
        baton_deliver();
    go_behind_equals(baton_current);
    return pick();
}

baton_status baton_checkpoint_slowly(void)
{
    baton_require_may_block();
    if (!BATON_SHORT_CUTS || baton_attention.for_.news)
        baton_deliver();
    if (slice_over)
        go_behind_equals(baton_current);
    else
        baton_current->outranked = true;

    baton_task *self = baton_switch(pick());

    self->outranked = false;
    return baton_is_stopping(self) ? BATON_CANCELLED : BATON_OK;
}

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
        baton_port_idle();
    baton_port_unmask(state);
    baton_alarm_start_slices();
}

baton_task *baton_await_ready_task(void)
{
    for (;;) {
        baton_deliver();

        baton_task *next = pick();

        if (next)
            return next;
        idle();
    }
}

void baton_move_ready_task(baton_task *task, baton_level *level)
{
    BATON_RING_REMOVE(task->level->first, task, ready);
    task->level = level;
    task->outranked = false;
    baton_make_ready(task);
    if (task == baton_current) {
        level->first = task;
        baton_attention.for_.reschedule = true;
    }
}
