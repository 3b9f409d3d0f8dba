/* The line editor: it is fed what a terminal or a script sends, a byte at a time. */
#ifndef BATON_SHELL_LINE_H
#define BATON_SHELL_LINE_H

#include <baton/shell.h>

#include <stdio.h>

#define BATON_CONTROL(letter) ((letter) & 0x1f)

typedef enum baton_line_event {
    BATON_LINE_UNFINISHED,
    BATON_LINE_ENTERED, /* `text` is the caller's until the next byte is fed */
    BATON_LINE_TOO_LONG,
    BATON_LINE_DROPPED,
} baton_line_event;

/* Zeroed, and given a stream to echo to, it is ready. */
typedef struct baton_line {
    FILE *echo;
    char text[BATON_SHELL_LINE_MAX + 1];
    size_t length, cursor;
    size_t excess;     /* characters that were typed with no room for them */
    char history[256]; /* strings end to end, the latest first */
    unsigned recalled; /* how many lines back the text comes from */
    uint8_t escape;    /* in an escape sequence: ESC, and then '[' */
    uint8_t parameter; /* the sequence's first number */
    bool has_parameter;
    bool after_return;
} baton_line;

baton_line_event baton_line_feed(baton_line *line, uint8_t byte);

#endif
