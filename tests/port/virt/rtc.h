/* The alarm of virt's real-time clock, as a source of device interrupts. */
#ifndef RTC_H
#define RTC_H

#include <stdint.h>

#define RTC ((volatile uint32_t *)0x101000)
#define RTC_IRQ 11

enum {
    TIME_LOW = 0,
    TIME_HIGH = 1,
    ALARM_LOW = 2,
    ALARM_HIGH = 3,
    IRQ_ENABLED = 4,
    CLEAR_INTERRUPT = 7
};

static inline void raise_alarm(void)
{
    RTC[IRQ_ENABLED] = 1;
    RTC[ALARM_HIGH] = 0;
    RTC[ALARM_LOW] = 0;
}

static inline void raise_alarm_after_us(uint32_t us)
{
    uint64_t at = RTC[TIME_LOW] + 1000ull * us; /* reading it latches the high word */

    RTC[IRQ_ENABLED] = 1;
    RTC[ALARM_HIGH] = RTC[TIME_HIGH] + (at >> 32);
    RTC[ALARM_LOW] = (uint32_t)at;
}

static inline void clear_alarm(void)
{
    RTC[CLEAR_INTERRUPT] = 1;
}

#endif
