/* The ways in which a C program ends. */

#include "../console.h"

#include <baton/internal/port.h>

#include <signal.h>
#include <unistd.h>

bool (*baton_console_drain)(void);

static void finish_output(void)
{
    baton_port_mask();
    if (baton_console_drain)
        baton_console_drain();
}

void baton_reset(void)
{
    finish_output();
    baton_port_reset();
}

BATON_ENTRY_POINT void _exit(int status)
{
    finish_output();
    /* Only a byte gets out, and a failure such as 256 must not come out as success. */
    baton_port_halt(status && !(uint8_t)status ? UINT8_MAX : status);
}

/* abort() and raise() come to these two. */
BATON_ENTRY_POINT pid_t getpid(void)
{
    return 1;
}

BATON_ENTRY_POINT int kill(pid_t process, int signal)
{
    (void)process;
    baton_panic(signal == SIGABRT ? "abort() was called" : "a signal was raised");
}
