/* The ways in which a C program ends. */

#include "libc.h"

#include <baton/internal/port.h>

#include <stdlib.h>
#include <unistd.h>

#define QUICK_EXIT_MAX 32 /* the least that C11 allows */

/* A destructor ignores the arguments. */
typedef void exit_step(int status, void *unused);

/* picolibc's, which runs what atexit() has registered. It is absent unless that is called. */
__attribute__((weak)) exit_step __call_exitprocs;

/* Not const, or lld would put the firmware's own constant sections after it. */
BATON_ENTRY_POINT static exit_step *registered __attribute__((section(".baton_exit.registered"))) =
    __call_exitprocs;

/* From the linker script, which puts the steps in reverse order. */
extern exit_step *const __fini_array_start[], *const __fini_array_end[];

/* picolibc's can't be made to flush files, or to destroy thread-local objects before all else. */
BATON_FACT(between, exit_step, __fini_array_start, __fini_array_end);
BATON_FACT(calls, exit, exit_step);
REPLACEABLE void exit(int status)
{
    for (exit_step *const *step = __fini_array_end; step != __fini_array_start;) {
        if (*--step)
            (*step)(status, NULL);
    }
    _exit(status);
}

BATON_ENTRY_POINT void _exit(int status)
{
    baton_finish_program();
    baton_board_halt(baton_exit_status(status));
}

static void (*quick_handlers[QUICK_EXIT_MAX])(void);
static unsigned quick_handler_count;

BATON_NOINLINE REPLACEABLE int at_quick_exit(void (*function)(void))
{
    baton_irq_state state = baton_port_mask();
    bool has_room = quick_handler_count < QUICK_EXIT_MAX;

    if (has_room)
        quick_handlers[quick_handler_count++] = function;
    baton_port_unmask(state);
    return has_room ? 0 : -1;
}

BATON_FACT(takes, quick_handler, at_quick_exit, 0);
BATON_FACT(calls, quick_exit, quick_handler);
REPLACEABLE void quick_exit(int status)
{
    while (quick_handler_count)
        quick_handlers[--quick_handler_count]();
    _exit(status);
}
