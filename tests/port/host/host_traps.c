#include "host_traps.h"

#include <baton/internal/port.h>

#include <signal.h>

static baton_locals *handlers;

void imitate_trap(const void *sp, const void *address)
{
    baton_machine_state machine = {.locals = BATON_LOCALS,
                                   .interrupted = baton_port_interrupted_locals(),
                                   .sp = (uintptr_t)sp,
                                   .address = (uintptr_t)address,
                                   .register_names = ""};

    baton_port_mask();
    baton_host_locals = handlers;
    baton_report_fatal(BATON_FAULT_TRAP, "access fault", NULL, &machine);
}

static void report_trap(int signal, siginfo_t *info, void *context)
{
    (void)signal, (void)context;
    imitate_trap(NULL, info->si_addr);
}

__attribute__((constructor)) static void catch_traps(void)
{
    /* The report follows wild pointers too, and catches the signals that it gets for that. */
    struct sigaction action = {.sa_sigaction = report_trap, .sa_flags = SA_SIGINFO | SA_NODEFER};

    handlers = BATON_LOCALS; /* no task runs yet */
    sigaction(SIGSEGV, &action, NULL);
}
