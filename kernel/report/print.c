#include "print.h"

#include "../service/console.h"

#define LONGEST_NAME 64

baton_text baton_text_in(char *buffer, size_t size)
{
    *buffer = '\0';
    return (baton_text){buffer, size - 1, 0};
}

void baton_print_char(baton_text *out, char character)
{
    out->column = character == '\n' ? 0 : out->column + 1;
    if (!out->next) {
        if (character == '\n' && baton_console_crlf)
            baton_console_poll_out('\r');
        baton_console_poll_out(character);
    } else if (out->room) {
        out->room--;
        *out->next++ = character;
        *out->next = '\0';
    }
}

void baton_print_begin(baton_text *console)
{
    if (baton_console_drain && baton_console_drain())
        baton_print_char(console, '\n');
}

void baton_print(baton_text *out, const char *text)
{
    while (*text)
        baton_print_char(out, *text++);
}

void baton_print_address(baton_text *out, const char *before, uintptr_t address)
{
    baton_print(out, before);
    baton_print(out, "0x");
    for (int shift = 8 * sizeof address - 4; shift >= 0; shift -= 4)
        baton_print_char(out, baton_hex_digit(address >> shift));
}

void baton_print_decimal(baton_text *out, uint32_t value)
{
    char digits[11], *first = &digits[10];

    *first = '\0';
    do
        *--first = (char)('0' + value % 10);
    while (value /= 10);
    baton_print(out, first);
}

void baton_print_name(baton_text *out, const char *name)
{
    for (size_t i = 0; i < LONGEST_NAME && name[i]; i++)
        baton_print_char(out, (unsigned char)name[i] < ' ' ? '?' : name[i]);
}

void baton_print_quoted(baton_text *out, const char *before, const char *name)
{
    baton_print(out, before);
    baton_print_char(out, '"');
    baton_print_name(out, name);
    baton_print_char(out, '"');
}

void baton_print_to_column(baton_text *out, unsigned column)
{
    do
        baton_print_char(out, ' ');
    while (out->column < column);
}
