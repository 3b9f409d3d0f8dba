#include "print.h"

#include "../console.h"

void baton_print_char(char character)
{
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
