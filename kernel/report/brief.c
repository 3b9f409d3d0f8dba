/* The whole report of a build without checks: one line. */

#include "print.h"

void baton_report_fatal(baton_fault_kind kind, const char *what, const char *name,
                        const baton_machine_state *machine)
{
    (void)name;
    baton_print_begin();
    baton_print(what);
    if (kind == BATON_FAULT_TRAP)
        baton_print_hex(machine->trap);
    baton_print(" at ");
    baton_print_hex(machine->pc);
    baton_print_char('\n');
    baton_port_halt(BATON_FAULT_STATUS);
}

void baton_panic(const char *message)
{
    baton_port_fail(BATON_FAULT_PANIC, message, NULL);
}
