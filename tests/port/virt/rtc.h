/*
 * virt's real-time clock, as a source of device interrupts. It counts nanoseconds, which in counted
 * time are instructions.
 */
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

static inline void raise_alarm(void)
{
    rtc_ring_at(0);
}

static inline void raise_alarm_after_us(uint32_t us)
{
    rtc_ring_at(rtc_now() + 1000ull * us);
}

static inline void clear_alarm(void)
{
    RTC[RTC_CLEAR_INTERRUPT] = 1;
}

#endif
