/* libc's clocks and sleeps. clock_gettime is weak, for firmware that has a calendar clock. */

#include "libc.h"
#include "timespec.h"

#include <errno.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

__attribute__((weak)) int clock_gettime(clockid_t clock, struct timespec *now)
{
    if (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC) {
        errno = EINVAL;
        return -1;
    }
    *now = baton_ticks_to_timespec(baton_now());
    return 0;
}

int timespec_get(struct timespec *now, int base)
{
    return base == TIME_UTC && clock_gettime(CLOCK_REALTIME, now) == 0 ? base : 0;
}

/* picolibc's time() is built on it. */
BATON_ENTRY_POINT int gettimeofday(struct timeval *restrict now, void *restrict zone)
{
    struct timespec time;

    (void)zone;
    if (clock_gettime(CLOCK_REALTIME, &time) != 0)
        return -1;
    *now = (struct timeval){.tv_sec = time.tv_sec, .tv_usec = time.tv_nsec / 1000};
    return 0;
}

/* picolibc's clock() is built on it. All the time since power-on counts as the program's. */
FALLBACK clock_t baton_libc_times(struct tms *used)
{
    clock_t now = (clock_t)baton_rescale(baton_now(), BATON_CLOCK_HZ, CLOCKS_PER_SEC, false);

    *used = (struct tms){.tms_utime = now};
    return now;
}

int nanosleep(const struct timespec *duration, struct timespec *remaining)
{
    if (duration->tv_sec < 0 || !baton_timespec_is_valid(duration)) {
        errno = EINVAL;
        return -1;
    }

    baton_deadline deadline = baton_after_ticks(baton_ticks_from_timespec(duration));

    if (baton_sleep_until(deadline) == BATON_OK)
        return 0;
    if (remaining) {
        /* Less the tick that baton_after_ticks() added, so that it never exceeds the duration. */
        baton_ticks now = baton_now() + 1;

        *remaining = baton_ticks_to_timespec(deadline.ticks > now ? deadline.ticks - now : 0);
    }
    errno = EINTR;
    return -1;
}

unsigned sleep(unsigned seconds)
{
    struct timespec time = {.tv_sec = seconds};

    return nanosleep(&time, &time) == 0 ? 0 : time.tv_sec + (time.tv_nsec > 0);
}

int usleep(useconds_t microseconds)
{
    struct timespec time = {microseconds / 1000000, (long)(microseconds % 1000000) * 1000};

    return nanosleep(&time, NULL);
}
