/* Between libc's times and the kernel's. */
#ifndef BATON_TIMESPEC_H
#define BATON_TIMESPEC_H

#include <baton/time.h>

#include <time.h>

#define NANOSECONDS 1000000000

static inline bool baton_timespec_is_valid(const struct timespec *time)
{
    return time->tv_nsec >= 0 && time->tv_nsec < NANOSECONDS;
}

/* Rounded up; a time before power-on gives 0. */
static inline baton_ticks baton_ticks_from_timespec(const struct timespec *time)
{
    if (time->tv_sec < 0)
        return 0;
    return baton_add_saturating(baton_rescale(time->tv_sec, 1, BATON_CLOCK_HZ, true),
                                baton_rescale(time->tv_nsec, NANOSECONDS, BATON_CLOCK_HZ, true));
}

static inline struct timespec baton_ticks_to_timespec(baton_ticks ticks)
{
    return (struct timespec){
        .tv_sec = (time_t)(ticks / BATON_CLOCK_HZ),
        .tv_nsec = (long)baton_rescale(ticks % BATON_CLOCK_HZ, BATON_CLOCK_HZ, NANOSECONDS, false),
    };
}

#endif
