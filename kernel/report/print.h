/* Output for reports: polled, with interrupts masked, and without printf. */
#ifndef BATON_REPORT_PRINT_H
#define BATON_REPORT_PRINT_H

#include <baton/internal/port.h>

/* Sends what tasks have printed, and starts a fresh line. */
void baton_print_begin(void);

void baton_print_char(char character);
void baton_print(const char *text);
void baton_print_hex(uintptr_t value);

#endif
