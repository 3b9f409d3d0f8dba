/* The course of a report: find the culprit, have the fault kept, print, and end. */

#include "../coro/stack.h"
#include "../task/task.h"
#include "report.h"

static uint8_t reports_begun;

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

BATON_FACT(is, keeper, baton_keep_fault);
BATON_FACT(calls, baton_report_run, keeper);
static void baton_report_run(baton_report *report)
{
    baton_fault_action action = !BATON_REPORT_CODES  ? baton_keep_fault(report)
                                : baton_fault_keeper ? baton_fault_keeper(report)
                                                     : BATON_FAULT_DEFAULT;
    baton_text console = {0};

    baton_print_begin(&console);
    baton_print(&console, "baton: ");
    if (!report->fatal)
        baton_print_words(&console, WORDS("warning: "));
    baton_describe_headline(&console, report);
    baton_describe_details(&console, report);

    if (action == BATON_FAULT_RESET)
        baton_reset();
    /* Left unfed, the watchdog resets the machine. */
    while (report->kind == BATON_FAULT_WATCHDOG && action == BATON_FAULT_DEFAULT)
        baton_board_idle();
    if (report->fatal)
        baton_board_halt(BATON_FAULT_STATUS);
}

/* Memory is too damaged to describe, or the hook is at fault. Any record is the first fault's. */
static BATON_NOINLINE BATON_NORETURN void give_up(uintptr_t pc)
{
    baton_text console = {0};

    if (reports_begun == 2) {
        baton_print(&console, "\nbaton: ");
        baton_print_words(&console, WORDS("a second fault came during the report"));
        if (!BATON_REPORT_CODES) {
            baton_print(&console, " of: ");
            baton_print(&console, baton_latest_fault.text);
        }
        baton_print_address(&console, WORDS("\n  pc "), pc);
        baton_print_char(&console, '\n');
    }
    baton_board_halt(BATON_FAULT_STATUS);
}

void baton_report_fatal(baton_fault_kind kind, const char *what, const char *name,
                        const baton_machine_state *machine)
{
    baton_report report = {kind, true, kind == BATON_FAULT_TRAP, what, name, machine, NULL, NULL};

    if (reports_begun++)
        give_up(machine->pc);
    find_culprit(&report);
    if (report.trapped && report.coro && has_overrun(&report))
        report.kind = BATON_FAULT_STACK_OVERFLOW;
    baton_report_run(&report);
    __builtin_unreachable();
}

/* What baton_report_on() is told. The rest is built on the report's stack, to spare the caller's.
 */
typedef struct finding {
    const baton_task *task;
    const char *what;
    void *pc;
    uint8_t kind;
    bool fatal;
} finding;

static void report_finding(void *argument)
{
    const finding *found = argument;
    baton_machine_state machine =
        baton_current ? (baton_machine_state){.locals = BATON_LOCALS, .pc = (uintptr_t)found->pc}
                      : baton_port_interrupted();
    baton_report report = {found->kind, found->fatal, false,       found->what,
                           NULL,        &machine,     found->task, NULL};

    if (report.task)
        report.coro = baton_port_locals_of(&report.task->context)->running;
    reports_begun++;
    baton_report_run(&report);
    reports_begun--;
}

BATON_NOINLINE void baton_report_on(const baton_task *task, baton_fault_kind kind, bool fatal,
                                    const char *what)
{
    finding found = {task, what, __builtin_return_address(0), kind, fatal};

    baton_port_call_on_report_stack(report_finding, &found);
}

void baton_check_stacks(void)
{
    const baton_locals *interrupted = baton_port_interrupted().locals;

    baton_stack_check_closely(&baton_irq_root);
    if (baton_stack_margin_is_spoiled(&interrupted->running->stack))
        baton_report_on(interrupted->current, BATON_FAULT_STACK_OVERFLOW, true, NULL);
}
