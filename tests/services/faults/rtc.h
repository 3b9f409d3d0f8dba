/* The real-time clock of QEMU's virt. It counts nanoseconds, which in counted time are
 * instructions. */
#ifndef RTC_H
#define RTC_H

#include <stdint.h>

#define RTC ((volatile uint32_t *)0x101000)
#define RTC_IRQ 11

enum {
    RTC_TIME_LOW = 0,
    RTC_TIME_HIGH = 1,
    RTC_ALARM_LOW = 2,
    RTC_ALARM_HIGH = 3,
    RTC_IRQ_ENABLED = 4,
    RTC_CLEAR_INTERRUPT = 7
};

/* Reading the low half latches the high one. */
static inline uint64_t rtc_now(void)
{
    uint32_t low = RTC[RTC_TIME_LOW];

    return (uint64_t)RTC[RTC_TIME_HIGH] << 32 | low;
}

/* Writing the low half sets the alarm. */
static inline void rtc_ring_at(uint64_t time)
{
    RTC[RTC_IRQ_ENABLED] = 1;
    RTC[RTC_ALARM_HIGH] = time >> 32;
    RTC[RTC_ALARM_LOW] = time;
}

#endif
