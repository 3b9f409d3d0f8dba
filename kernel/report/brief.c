/* Faults in a build without checks: the hook, and one line. */

#include "../base/hooks.h"
#include "../service/console.h"
#include "print.h"

static baton_fault_hook *hook;

/* These are set on the way to the hook and back, so that firmware that has none links neither. */
static void (*call_hook)(baton_fault_kind kind, uintptr_t pc);
static void (*chosen_end)(void);

static void halt(void)
{
    baton_board_halt(BATON_FAULT_STATUS);
}

static void tell_hook(baton_fault_kind kind, uintptr_t pc)
{
    baton_fault fault = {.kind = kind, .fatal = true, .pc = pc};

    call_hook = NULL;
    baton_attention.for_.news = true; /* as in any handler */

    baton_fault_action action = hook(&fault);

    if (action != BATON_FAULT_DEFAULT)
        chosen_end = action == BATON_FAULT_RESET ? baton_board_reset : halt;
}

BATON_KEPT_WHOLE void baton_fault_set_hook(baton_fault_hook *new_hook)
{
    hook = new_hook;
    call_hook = hook ? tell_hook : NULL;
}

static void print(const char *text)
{
    while (*text)
        baton_console_poll_out(*text++);
}

static void print_hex(const char *before, uintptr_t value)
{
    print(before);
    for (int shift = 8 * sizeof value - 4; shift >= 0; shift -= 4)
        baton_console_poll_out(baton_hex_digit(value >> shift));
}

static void begin(baton_fault_kind kind, uintptr_t pc, const char *text)
{
    if (call_hook)
        call_hook(kind, pc);
    if (baton_console_drain && baton_console_drain())
        print("\n");
    print(text);
}

static void end(void)
{
    print("\n");
    if (chosen_end)
        chosen_end();
}

void baton_report_fatal(baton_fault_kind kind, const char *what, const char *name,
                        const baton_machine_state *machine)
{
    (void)name;
    begin(kind, machine->pc, what);
    if (kind == BATON_FAULT_TRAP)
        print_hex("0x", machine->trap);
    print_hex(" at 0x", machine->pc);
    end();
    baton_board_halt(BATON_FAULT_STATUS);
}

/* Only the watchdog calls it in such a build. */
void baton_report_on(const baton_task *task, baton_fault_kind kind, bool fatal, const char *what)
{
    (void)fatal;
    begin(kind, 0, baton_task_name(task));
    print(" ");
    print(what);
    end();
    for (;;)
        baton_board_idle();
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

void baton_budget_set_ms(uint64_t ms)
{
    (void)ms;
}

void baton_budget_extend_ms(uint64_t ms)
{
    (void)ms;
}
