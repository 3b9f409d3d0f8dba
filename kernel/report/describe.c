#include "describe.h"

#include "../run_queue.h"
#include "../stack.h"
#include "../task.h"
#include "../wait.h"
#include "print.h"
#include "report.h"

#include <baton/stack.h>

#define LISTED_TASKS 40

static void print_quoted(const char *before, const char *name)
{
    baton_print(before);
    baton_print_char('"');
    baton_print_name(name);
    baton_print_char('"');
}

static void print_address(const char *before, uintptr_t address)
{
    baton_print(before);
    baton_print_hex(address);
}

static void print_culprit(const baton_report *report)
{
    if (report->coro != (report->task ? &report->task->root : &baton_irq_root)) {
        print_quoted("coroutine ", baton_coro_name(report->coro));
        baton_print(" in ");
    }
    if (report->task)
        print_quoted("task ", baton_task_name(report->task));
    else
        baton_print("an interrupt handler");
    baton_print_char(' ');
}

void baton_describe_headline(const baton_report *report)
{
    if (report->coro)
        print_culprit(report);
    if (report->kind == BATON_FAULT_PANIC)
        baton_print("panicked: ");
    if (report->kind == BATON_FAULT_STACK_OVERFLOW)
        baton_print(report->trap ? "overran its stack, and " : "overran its stack");
    if (report->trap)
        baton_print("trapped: ");
    if (report->what)
        baton_print(report->what);
    if (report->name)
        print_quoted(" ", report->name);
}

static void print_registers(const baton_machine_state *machine)
{
    const char *name = machine->register_names;

    for (unsigned i = 0; *name; i++) {
        baton_print(i % 4 ? "" : "\n");
        baton_print_to_column(2 + i % 4 * 17);
        for (; *name && *name != ' '; name++)
            baton_print_char(*name);
        name += *name == ' ';
        baton_print_to_column(6 + i % 4 * 17);
        baton_print_hex(machine->registers[i]);
    }
}

static void print_cycle(const baton_task *first)
{
    const baton_task *task = first;

    do {
        const baton_mutex *mutex = baton_awaited_mutex(task);

        print_quoted("\n  ", baton_task_name(task));
        print_address(" waits for mutex ", (uintptr_t)mutex);
        task = mutex->owner;
        print_quoted(", which is held by ", baton_task_name(task));
    } while (task != first);
}

static void print_stack_use(baton_stack_use use)
{
    baton_print_to_column(28);
    if (use.peak)
        baton_print_decimal(use.peak);
    else
        baton_print_char('?');
    baton_print_char('/');
    baton_print_decimal(use.size);
}

static void print_waiter(const baton_waitlist *list)
{
    const baton_task *holder = list->kind->holder ? list->kind->holder(list) : NULL;
    bool is_join = holder && list == &holder->joiners;

    baton_print(list->kind->name);
    if (!is_join && !list->kind->external)
        print_address(" ", (uintptr_t)list);
    if (holder)
        print_quoted(is_join ? " " : " held by ", baton_task_name(holder));
}

static void print_state(const baton_task *task, const baton_report *report)
{
    baton_ticks now = baton_now(), until = task->timeout.at;

    baton_print_to_column(41);
    if (baton_is_ready(task)) {
        baton_print(baton_port_locals_of(&task->context) == report->machine->locals ? "running"
                                                                                    : "ready");
    } else {
        baton_print(task->waiters ? "waiting: " : "sleeping");
        for (const baton_waiter *waiter = task->waiters; waiter; waiter = waiter->also) {
            print_waiter(waiter->list);
            baton_print(waiter->also ? " or " : "");
        }
        if (task->timeout.referrer) {
            uint64_t ms = until > now ? baton_ticks_to_ms(until - now) : 0;

            baton_print(ms > UINT32_MAX ? ", over " : ", ");
            baton_print_decimal(ms > UINT32_MAX ? UINT32_MAX : ms);
            baton_print(" ms left");
        }
    }
    baton_print(task->cancelled ? ", cancelled" : "");
}

static void print_tasks(const baton_report *report)
{
    unsigned count = 0;

    baton_print("\n  TASK            PRIORITY  STACK        STATE");
    BATON_RING_FOREACH (task, baton_all_tasks, all) {
        if (++count > LISTED_TASKS && task != report->task)
            continue;
        baton_print("\n  ");
        baton_print_name(baton_task_name(task));
        baton_print_to_column(18);
        baton_print_decimal(baton_task_priority(task));
        print_stack_use(baton_task_stack_use(task));
        print_state(task, report);
    }
    if (count > LISTED_TASKS) {
        baton_print("\n  (the first 40 of ");
        baton_print_decimal(count);
        baton_print(" tasks)");
    }
    baton_print("\n  (interrupts)");
    print_stack_use(baton_irq_stack_use());
}

void baton_describe_details(const baton_report *report)
{
    const baton_machine_state *machine = report->machine;

    if (report->kind == BATON_FAULT_DEADLOCK && report->task)
        print_cycle(report->task);
    else if (report->trap || (report->coro && report->kind != BATON_FAULT_WATCHDOG))
        print_address("\n  pc ", machine->pc);
    if (report->trap) {
        print_address(", address ", machine->address);
        print_registers(machine);
    }
    if (report->kind == BATON_FAULT_STACK_OVERFLOW && report->coro) {
        baton_print("\n  the stack has ");
        baton_print_decimal(baton_coro_stack_use(report->coro).size);
        baton_print(" bytes");
    }
    /* A warning may have interrupted a change to the lists that the table is made from. */
    if (report->fatal && report->kind != BATON_FAULT_OVER_BUDGET)
        print_tasks(report);
    baton_print_char('\n');
}
