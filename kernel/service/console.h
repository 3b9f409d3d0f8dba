/* What libc and the reports need of the console. */
#ifndef BATON_KERNEL_CONSOLE_H
#define BATON_KERNEL_CONSOLE_H

#include <baton/board.h>
#include <baton/console.h>
#include <baton/internal/port.h>

extern bool baton_console_crlf;

/* What every reader must know of the shell's input. It is NULL until a shell has run. */
extern struct baton_shell_input {
    bool after_return;    /* a line has just ended in CR, so an LF would belong to it */
    uint16_t next, count; /* these of the bytes are read before any from the device */
    uint8_t bytes[256];
} *baton_shell_input;

static inline void baton_console_poll_out(char character)
{
    while (!baton_board_console_put(character))
        continue;
}

/* Reads a character for stdin, or gives -1 if cancelled. */
int baton_console_get_text(void);

/* Writes a character of the caller's line. */
void baton_console_put_text(char character);

/* Lets other tasks print, though the caller's line has not ended. */
void baton_console_release(void);

#endif
