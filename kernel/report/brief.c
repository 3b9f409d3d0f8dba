/* Faults in a build without checks: the hook, and one line. */

#include "print.h"
#include "report.h"

static baton_fault_hook *hook;

/* Set along with the hook, so that firmware that has none doesn't link it. */
static void (*call_hook)(baton_fault_kind kind, uintptr_t pc);

static void tell_hook(baton_fault_kind kind, uintptr_t pc)
{
    baton_fault fault = {.kind = kind, .fatal = true, .pc = pc};

    call_hook = NULL;
    if (hook(&fault) == BATON_FAULT_RESET)
        baton_reset();
}

BATON_KEPT_WHOLE void baton_fault_set_hook(baton_fault_hook *new_hook)
{
    hook = new_hook;
    call_hook = hook ? tell_hook : NULL;
}

void baton_report_fatal(baton_fault_kind kind, const char *what, const char *name,
                        const baton_machine_state *machine)
{
    (void)name;
    if (call_hook)
        call_hook(kind, machine->pc);
    baton_print_begin();
    baton_print(what);
    if (kind == BATON_FAULT_TRAP)
        baton_print_hex(machine->trap);
    baton_print(" at ");
    baton_print_hex(machine->pc);
    baton_print_char('\n');
    baton_port_halt(BATON_FAULT_STATUS);
}

/* Only the watchdog calls it in such a build. */
void baton_report_on(const baton_task *task, baton_fault_kind kind, bool fatal, const char *what)
{
    (void)fatal;
    if (call_hook)
        call_hook(kind, 0);
    baton_print_begin();
    baton_print(baton_task_name(task));
    baton_print_char(' ');
    baton_print(what);
    baton_print_char('\n');
    for (;;)
        baton_port_idle();
}

void baton_panic(const char *message)
{
    baton_port_fail(BATON_FAULT_PANIC, message, NULL);
}

bool baton_crash_read(baton_fault *fault)
{
    (void)fault;
    return false;
}

void baton_crash_clear(void)
{
}

void baton_budget_set_ms(uint32_t ms)
{
    (void)ms;
}

void baton_budget_extend_ms(uint32_t ms)
{
    (void)ms;
}
