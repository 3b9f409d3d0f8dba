/* The text of reports. With codes it ends before the registers and the tables. */

#include "../coro/stack.h"
#include "../task/task.h"
#include "report.h"
#include "task_row.h"

#include <baton/stack.h>

#define LISTED_TASKS 40

static void print_culprit(baton_text *out, const baton_report *report)
{
    if (report->coro != (report->task ? &report->task->root : &baton_irq_root)) {
        baton_print_quoted(out, WORDS("coroutine "), baton_coro_name(report->coro));
        baton_print_words(out, WORDS(" in "));
    }
    if (report->task)
        baton_print_quoted(out, WORDS("task "), baton_task_name(report->task));
    else
        baton_print_words(out, WORDS("an interrupt handler"));
    baton_print_char(out, ' ');
}

void baton_describe_headline(baton_text *out, const baton_report *report)
{
    if (report->coro)
        print_culprit(out, report);
    if (report->kind == BATON_FAULT_PANIC)
        baton_print_words(out, WORDS("panicked: "));
    if (report->kind == BATON_FAULT_STACK_OVERFLOW)
        baton_print_words(out, report->trapped ? WORDS("overran its stack, and ")
                                               : WORDS("overran its stack"));
    if (report->trapped)
        baton_print_words(out, WORDS("trapped: "));
    if (report->what && report->kind == BATON_FAULT_PANIC)
        baton_print_users(out, report->what);
    else if (report->what)
        baton_print_words(out, report->what);
    if (report->name)
        baton_print_quoted(out, WORDS(" "), report->name);
}

static void print_registers(baton_text *out, const baton_machine_state *machine)
{
    const char *name = machine->register_names;

    for (unsigned i = 0; *name; i++) {
        baton_print(out, i % 4 ? "" : "\n");
        baton_print_to_column(out, 2 + i % 4 * 17);
        for (; *name && *name != ' '; name++)
            baton_print_char(out, *name);
        name += *name == ' ';
        baton_print_to_column(out, 6 + i % 4 * 17);
        baton_print_address(out, "", machine->registers[i]);
    }
}

static void print_cycle(baton_text *out, const baton_task *first)
{
    const baton_task *task = first;

    do {
        const baton_mutex *mutex = baton_awaited_mutex(task);

        baton_print_quoted(out, "\n  ", baton_task_name(task));
        baton_print_address(out, " waits for mutex ", (uintptr_t)mutex);
        task = mutex->owner;
        baton_print_quoted(out, ", which is held by ", baton_task_name(task));
    } while (task != first);
}

static void print_tasks(baton_text *out, const baton_report *report)
{
    unsigned count = 0;

    baton_print(out, "\n  " BATON_TASK_HEADINGS);
    BATON_RING_FOREACH (task, baton_all_tasks, all) {
        if (++count > LISTED_TASKS && task != report->task)
            continue;
        baton_print(out, "\n  ");
        baton_print_task_row(out, task, report->machine->locals);
    }
    if (count > LISTED_TASKS) {
        baton_print(out, "\n  (the first 40 of ");
        baton_print_decimal(out, count);
        baton_print(out, " tasks)");
    }
    baton_print(out, "\n  ");
    baton_print_irq_row(out);
}

void baton_describe_details(baton_text *out, const baton_report *report)
{
    const baton_machine_state *machine = report->machine;

    if (!BATON_REPORT_CODES && report->kind == BATON_FAULT_DEADLOCK && report->task)
        print_cycle(out, report->task);
    else if (report->trapped || (report->coro && report->kind != BATON_FAULT_WATCHDOG))
        baton_print_address(out, WORDS("\n  pc "), machine->pc);
    if (report->trapped) {
        baton_print_address(out, WORDS(", address "), machine->address);
        if (!BATON_REPORT_CODES)
            print_registers(out, machine);
    }
    if (report->kind == BATON_FAULT_STACK_OVERFLOW && report->coro) {
        baton_print_words(out, WORDS("\n  the stack has "));
        baton_print_decimal(out, baton_coro_stack_use(report->coro).size);
        baton_print_words(out, WORDS(" bytes"));
    }
    /* A warning may have interrupted a change to the lists that the table is made from. */
    if (!BATON_REPORT_CODES && report->fatal && report->kind != BATON_FAULT_OVER_BUDGET)
        print_tasks(out, report);
    baton_print_char(out, '\n');
}
