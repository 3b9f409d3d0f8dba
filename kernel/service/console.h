/* What libc and the reports need of the console. */
#ifndef BATON_KERNEL_CONSOLE_H
#define BATON_KERNEL_CONSOLE_H

#include <baton/board.h>
#include <baton/console.h>
#include <baton/internal/port.h>

extern bool baton_console_crlf;

static inline void baton_console_poll_out(char character)
{
    while (!baton_board_console_put(character))
        continue;
}

/* Writes a character of the caller's line. */
void baton_console_put_text(char character);

/* Lets other tasks print, though the caller's line has not ended. */
void baton_console_release(void);

#endif
