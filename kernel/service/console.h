/* What libc and the reports need of the console. */
#ifndef BATON_KERNEL_CONSOLE_H
#define BATON_KERNEL_CONSOLE_H

#include <baton/board.h>
#include <baton/console.h>
#include <baton/internal/port.h>

extern bool baton_console_crlf;

/* Tasks work one end of a buffer and the interrupt the other, and each writes only its own count.
 */
typedef struct baton_console_counts {
    volatile unsigned added, removed;
} baton_console_counts;

extern baton_console_counts baton_console_output;

/* The root coroutine of whoever has left a line unfinished, or NULL. */
extern const void *baton_console_line_root;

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
