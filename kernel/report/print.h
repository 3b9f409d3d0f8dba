/* Output for reports: polled, with interrupts masked, and without printf. */
#ifndef BATON_REPORT_PRINT_H
#define BATON_REPORT_PRINT_H

#include <baton/internal/port.h>

/* Sends what tasks have printed, and starts a fresh line. */
void baton_print_begin(void);

/* Sends output to a zeroed buffer, for as much as fits before a last zero; NULL ends that. */
void baton_print_into(char *buffer, size_t size);

void baton_print_char(char character);
void baton_print(const char *text);
void baton_print_hex(uintptr_t value);
void baton_print_decimal(uint32_t value);

/* A user's text, kept to one short line. */
void baton_print_name(const char *name);

/* Spaces up to `column`, and at least one. */
void baton_print_to_column(unsigned column);

#endif
