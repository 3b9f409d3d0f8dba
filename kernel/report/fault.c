/* The course of a report: find the culprit, save the record, ask the hook, print, and end. */

#include "../base/hooks.h"
#include "../coro/stack.h"
#include "../task/task.h"
#include "describe.h"
#include "print.h"

static baton_fault_hook *hook;
static baton_fault fault;
static uint8_t reports_begun;

void baton_fault_set_hook(baton_fault_hook *new_hook)
{
    hook = new_hook;
}

void baton_panic(const char *message)
{
    baton_port_fail(BATON_FAULT_PANIC, message, NULL);
}

/* The locals may be anywhere, if the fault is that bad, so they are believed only if a task's. */
static void find_culprit(baton_report *report)
{
    const baton_locals *locals = report->machine->locals;

    report->coro = locals == BATON_LOCALS ? baton_running : NULL;
    BATON_RING_FOREACH (task, baton_all_tasks, all) {
        if (baton_port_locals_of(&task->context) == locals) {
            report->task = task;
            report->coro = locals->running;
        }
    }
}

/* An overrun often shows itself as a trap, before any switch can check for it. */
static bool has_overrun(const baton_report *report)
{
    const uintptr_t *canary = report->coro->stack.canary;
    uintptr_t below = (uintptr_t)canary - report->machine->address;

    return baton_stack_margin_is_spoiled(&report->coro->stack) ||
           report->machine->sp <= (uintptr_t)canary || (below > 0 && below <= BATON_GUARD_BYTES);
}

static void summarise(const baton_report *report)
{
    fault = (baton_fault){
        .time_ms = baton_ticks_to_ms(baton_now()),
        .kind = report->kind,
        .fatal = report->fatal,
        .pc = report->machine->pc,
        .sp = report->machine->sp,
        .address = report->trap ? report->machine->address : 0,
    };

    baton_text task = baton_text_in(fault.task, sizeof fault.task);
    baton_text text = baton_text_in(fault.text, sizeof fault.text);

    baton_print_name(&task, report->task ? baton_task_name(report->task) : "");
    baton_describe_headline(&text, report);
}

/* A report may come in the middle of the scheduler's work, so the hook always runs as a handler. */
static baton_fault_action ask_hook(void)
{
    baton_task *self = baton_current;

    baton_attention.for_.news = true;
    baton_current = NULL;

    baton_fault_action action = hook(&fault);

    baton_current = self;
    return action;
}

static void run_report(void *argument)
{
    baton_report *report = argument;

    summarise(report);
    if (report->fatal)
        baton_crash_save(&fault);

    baton_fault_action action = hook ? ask_hook() : BATON_FAULT_DEFAULT;

    if (!report->fatal && action != BATON_FAULT_DEFAULT) {
        fault.fatal = report->fatal = true;
        baton_crash_save(&fault);
    }

    baton_text console = {0};

    baton_print_begin(&console);
    baton_print(&console, report->fatal ? "baton: " : "baton: warning: ");
    baton_describe_headline(&console, report);
    baton_describe_details(&console, report);

    if (action == BATON_FAULT_RESET)
        baton_board_reset();
    /* Left unfed, the watchdog resets the machine. */
    while (report->kind == BATON_FAULT_WATCHDOG && action == BATON_FAULT_DEFAULT)
        baton_board_idle();
    if (report->fatal)
        baton_board_halt(BATON_FAULT_STATUS);
}

void baton_report_fatal(baton_fault_kind kind, const char *what, const char *name,
                        const baton_machine_state *machine)
{
    baton_report report = {kind, true, what, name, .machine = machine};

    /* Memory is too damaged to describe, or the hook is at fault. Any record is the first one's. */
    if (reports_begun++) {
        if (reports_begun == 2) {
            baton_text console = {0};

            baton_print(&console, "\nbaton: a second fault came during the report of: ");
            baton_print(&console, fault.text);
            baton_print_address(&console, "\n  pc ", machine->pc);
            baton_print_char(&console, '\n');
        }
        baton_board_halt(BATON_FAULT_STATUS);
    }

    find_culprit(&report);
    if (kind == BATON_FAULT_TRAP) {
        report.trap = what;
        if (report.coro && has_overrun(&report))
            report.kind = BATON_FAULT_STACK_OVERFLOW;
    }
    run_report(&report);
    __builtin_unreachable();
}

void baton_report_on(const baton_task *task, baton_fault_kind kind, bool fatal, const char *what)
{
    baton_machine_state machine = {.locals = BATON_LOCALS,
                                   .pc = (uintptr_t)__builtin_return_address(0)};
    baton_report report = {kind, fatal,
                           what, .machine = &machine,
                           task, task ? baton_port_locals_of(&task->context)->running : NULL};
    baton_irq_state state = baton_port_mask();

    if (!baton_current)
        machine = baton_port_interrupted();
    reports_begun++;
    baton_port_call_on_report_stack(run_report, &report);
    reports_begun--;
    baton_port_unmask(state);
}

void baton_check_stacks(void)
{
    const baton_locals *interrupted = baton_port_interrupted().locals;

    baton_stack_check_closely(&baton_irq_root);
    if (baton_stack_margin_is_spoiled(&interrupted->running->stack))
        baton_report_on(interrupted->current, BATON_FAULT_STACK_OVERFLOW, true, NULL);
}
