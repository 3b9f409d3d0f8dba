#include "print.h"

#include "../console.h"

#define LONGEST_NAME 64

static char *diverted;
static size_t room;
static unsigned current_column;

void baton_print_into(char *buffer, size_t size)
{
    diverted = buffer;
    room = size;
}

void baton_print_char(char character)
{
    if (BATON_CHECKS && diverted) {
        if (room > 1)
            *diverted++ = character, room--;
        return;
    }
    if (BATON_CHECKS)
        current_column = character == '\n' ? 0 : current_column + 1;
    while (!baton_port_console_put(character))
        continue;
}

void baton_print_begin(void)
{
    if (baton_console_drain && baton_console_drain())
        baton_print_char('\n');
}

void baton_print(const char *text)
{
    while (*text)
        baton_print_char(*text++);
}

void baton_print_hex(uintptr_t value)
{
    baton_print("0x");
    for (int shift = 8 * sizeof value - 4; shift >= 0; shift -= 4) {
        unsigned digit = value >> shift & 0xf;

        baton_print_char((char)(digit < 10 ? '0' + digit : 'a' + digit - 10));
    }
}

void baton_print_decimal(uint32_t value)
{
    char digits[11], *first = &digits[10];

    *first = '\0';
    do
        *--first = (char)('0' + value % 10);
    while (value /= 10);
    baton_print(first);
}

void baton_print_name(const char *name)
{
    for (size_t i = 0; i < LONGEST_NAME && name[i]; i++)
        baton_print_char((unsigned char)name[i] < ' ' ? '?' : name[i]);
}

void baton_print_to_column(unsigned column)
{
    do
        baton_print_char(' ');
    while (current_column < column);
}
