/* Adds to picolibc's <time.h> the clock functions that Baton provides. */
#ifndef BATON_LIBC_TIME_H
#define BATON_LIBC_TIME_H

#pragma GCC system_header
#include_next <time.h>

#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* There is no calendar clock: every clock counts from power-on. */
#ifndef CLOCK_REALTIME
#define CLOCK_REALTIME ((clockid_t)1)
#endif
#ifndef CLOCK_MONOTONIC
#define CLOCK_MONOTONIC ((clockid_t)4)
#endif
#ifndef TIME_UTC
#define TIME_UTC 1
#endif

int clock_gettime(clockid_t clock, struct timespec *now);
int timespec_get(struct timespec *now, int base);

/* May block. In a cancelled task it fails with EINTR. */
int nanosleep(const struct timespec *duration, struct timespec *remaining);

#ifdef __cplusplus
}
#endif

#endif
