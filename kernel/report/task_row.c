#include "task_row.h"

#include "../base/check.h"
#include "../base/timeouts.h"
#include "../sched/wait.h"
#include "../task/task.h"

#include <baton/mutex.h>
#include <baton/stack.h>

enum {
    PRIORITY_COLUMN = 16,
    STACK_COLUMN = 26,
    STATE_COLUMN = 39,
};

static void print_stack_use(baton_text *out, baton_stack_use use)
{
    baton_print_to_column(out, STACK_COLUMN);
    if (use.peak)
        baton_print_decimal(out, use.peak);
    else
        baton_print_char(out, '?');
    baton_print_char(out, '/');
    baton_print_decimal(out, use.size);
}

static void print_waiter(baton_text *out, const baton_waitlist *list)
{
    const baton_wait_kind *kind = list->kind;

    baton_print(out, kind->name);
    if (!kind->external && kind != &baton_join_kind)
        baton_print_address(out, " ", (uintptr_t)list);
    if (kind == &baton_join_kind)
        baton_print_quoted(out, " ", baton_task_name(CONTAINER_OF(list, baton_task, joiners)));
    else if (kind->is_mutex)
        baton_print_quoted(out, " held by ", baton_task_name(((const baton_mutex *)list)->owner));
}

static void print_wait(baton_text *out, const baton_task *task)
{
    baton_print(out, task->waiters ? "waiting: " : "sleeping");
    for (const baton_waiter *waiter = task->waiters; waiter; waiter = waiter->also) {
        print_waiter(out, waiter->list);
        baton_print(out, waiter->also ? " or " : "");
    }
    if (baton_timeout_is_set(&task->timeout)) {
        baton_ticks now = baton_now(), until = task->timeout.at;
        uint64_t ms = until > now ? baton_ticks_to_ms(until - now) : 0;

        baton_print(out, ms > UINT32_MAX ? ", over " : ", ");
        baton_print_decimal(out, ms > UINT32_MAX ? UINT32_MAX : ms);
        baton_print(out, " ms left");
    }
}

void baton_print_task_row(baton_text *out, const baton_task *task, const baton_locals *running)
{
    out->column = 0;
    baton_print_name(out, baton_task_name(task));
    baton_print_to_column(out, PRIORITY_COLUMN);
    baton_print_decimal(out, baton_task_priority(task));
    print_stack_use(out, baton_task_stack_use(task));
    baton_print_to_column(out, STATE_COLUMN);
    if (!baton_is_ready(task))
        print_wait(out, task);
    else
        baton_print(out, baton_port_locals_of(&task->context) == running ? "running" : "ready");
    baton_print(out, task->cancelled ? ", cancelled" : "");
}

void baton_print_irq_row(baton_text *out)
{
    out->column = 0;
    baton_print(out, "(interrupts)");
    print_stack_use(out, baton_irq_stack_use());
}

void baton_task_describe(const baton_task *task, char *buffer, size_t size)
{
    REQUIRE_TASK(__func__);
    REQUIRE_OF(baton_is_live(task), "described a task that is not live:", baton_task_name(task));
    if (size) {
        baton_text out = baton_text_in(buffer, size);

        baton_deliver_if_task();
        baton_print_task_row(&out, task, BATON_LOCALS);
    }
}
