/* Lets a test include a UART's driver beside the board's own, with registers that are in RAM. */
#ifndef UART_IN_RAM_H
#define UART_IN_RAM_H

#include "rtc.h"
#include "test.h"

#include <baton/internal/port.h>

#define baton_board_console_put put
#define baton_board_console_flush flush
#define baton_board_console_get get
#define baton_board_console_notify notify

#define SENDING_US 500

void flush(void);

/* How long a flush takes, if `finish_sending` changes the registers after SENDING_US. */
static inline int64_t time_flush_us(baton_irq_handler *finish_sending)
{
    baton_ticks start = baton_now();

    baton_irq_attach(RTC_IRQ, finish_sending, NULL);
    baton_irq_enable(RTC_IRQ);
    raise_alarm_after_us(SENDING_US);
    flush();
    return (int64_t)((baton_now() - start) * 1000000 / BATON_CLOCK_HZ);
}

#endif
