/* The shell's input: the console, and before that the rest of a script that has rebooted. */
#ifndef BATON_SHELL_INPUT_H
#define BATON_SHELL_INPUT_H

#include "line.h"

#include <baton/status.h>

#define BATON_SHELL_KEPT_MAX 255

/* Takes up what baton_shell_keep_input() kept before a reset, if it did. */
void baton_shell_open_input(void);

/* Feeds the editor until a line ends, or the caller is cancelled. */
baton_status baton_shell_read_line(baton_line *line, baton_line_event *event);

/*
 * Reads until the sender falls silent, into memory that a reset leaves alone. Returns BATON_FULL if
 * more than BATON_SHELL_KEPT_MAX bytes come. Whatever it returns, they will still be read.
 */
baton_status baton_shell_keep_input(void);

#endif
