/* Finding a task that doesn't yield. It rides on the time slices, and costs a switch nothing. */

#include "../base/hooks.h"
#include "../task/task.h"

static baton_stored_ticks budget = BATON_CLOCK_HZ / 10;
static baton_stored_ticks stalled_since; /* BATON_NEVER once the stall has been reported */
static const baton_task *excused;
static baton_stored_ticks excused_until;

void baton_budget_set_ms(uint64_t ms)
{
    REQUIRE_TASK(__func__);

    baton_ticks ticks = baton_ticks_from_ms(ms);
    baton_irq_state state = baton_port_mask();

    budget = ticks;
    baton_port_unmask(state);
}

void baton_budget_extend_ms(uint64_t ms)
{
    REQUIRE_TASK(__func__);

    baton_ticks until = baton_after_ms(ms).ticks;
    baton_irq_state state = baton_port_mask();

    excused = baton_current;
    excused_until = until;
    baton_port_unmask(state);
}

void baton_check_budget(baton_ticks now, bool stalled)
{
    const baton_task *task = baton_port_interrupted_locals()->current;

    /* A task that is alone keeps nobody waiting. */
    if (!stalled || task->all.next == task) {
        stalled_since = now;
    } else if (task == excused && stalled_since < excused_until) {
        stalled_since = excused_until;
    } else if (budget && now >= stalled_since && now - stalled_since >= budget) {
        stalled_since = BATON_NEVER;
        baton_report_on(task, BATON_FAULT_OVER_BUDGET, false,
                        WORDS("has run past its budget without yielding"));
    }
}
