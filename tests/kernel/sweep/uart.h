/* A fake UART beneath the console, whose bytes come and go when a sweep says. */
#ifndef UART_H
#define UART_H

/* Takes the real one's place, with nothing typed and the transmitter busy. */
void uart_begin(void);

/* These interrupt as the real one would. Callable anywhere. */
void uart_type(const char *text);
void uart_transmit(void); /* the transmitter is ready from now on */

/* Gives the console back to the real one, and returns what was transmitted. */
const char *uart_end(void);

#endif
