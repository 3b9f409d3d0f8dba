/* The report of a fatal fault. */

#include "print.h"

#include "../stack.h"
#include "../task.h"

static void print_quoted(const char *name)
{
    baton_print(" \"");
    baton_print(name);
    baton_print_char('"');
}

/* Names the task or handler at fault, and the coroutine that it was in. */
static void print_culprit(const baton_machine_state *machine)
{
    const baton_coro *root = &baton_irq_root, *coro = baton_running;

    BATON_RING_FOREACH (task, baton_all_tasks, all) {
        if (baton_port_locals_of(&task->context) == machine->locals) {
            root = &task->root;
            coro = machine->locals->running;
        }
    }
    if (coro && coro != root) {
        baton_print("coroutine");
        print_quoted(coro->stack.name);
        baton_print(" in ");
    }
    if (root == &baton_irq_root) {
        baton_print("an interrupt handler");
    } else {
        baton_print("task");
        print_quoted(root->stack.name);
    }
}

void baton_report_fatal(baton_fault_kind kind, const char *what, const char *name,
                        const baton_machine_state *machine)
{
    baton_print_begin();
    baton_print("baton: ");
    print_culprit(machine);
    baton_print(kind == BATON_FAULT_PANIC  ? " panicked: "
                : kind == BATON_FAULT_TRAP ? " trapped: "
                                           : " ");
    baton_print(what);
    if (name)
        print_quoted(name);
    baton_print("\n  pc ");
    baton_print_hex(machine->pc);
    baton_print_char('\n');
    baton_port_halt(BATON_FAULT_STATUS);
}

void baton_panic(const char *message)
{
    baton_port_fail(BATON_FAULT_PANIC, message, NULL);
}
