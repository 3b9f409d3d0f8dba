/*
 * For QEMU alone. Its newer releases set a stopped watchdog's timer for the end of time, and
 * counted time would skip to there as soon as the firmware idled with no deadline. So the watchdog
 * is left to count round, with no effect.
 */

#include <stdint.h>

#define ONE_SECOND 32768 /* QEMU keeps time only if the period is a whole number of nanoseconds */
#define UNLOCK 0x51f15e
#define CONFIG_WRAP_AT_COMPARE 0x200
#define CONFIG_COUNT_ALWAYS 0x1000

/* The memory map gives its address. */
extern volatile struct {
    uint32_t config;
    uint32_t unused[6];
    uint32_t key;
    uint32_t compare;
} baton_sifive_watchdog;

__attribute__((constructor(101))) static void keep_a_timer_near(void)
{
    baton_sifive_watchdog.key = UNLOCK;
    baton_sifive_watchdog.compare = ONE_SECOND;
    baton_sifive_watchdog.key = UNLOCK;
    baton_sifive_watchdog.config = CONFIG_COUNT_ALWAYS | CONFIG_WRAP_AT_COMPARE;
}
