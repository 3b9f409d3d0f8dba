/* These are for firmware that has no preemptible section. preempt/section.c has the real ones. */

#include "hold.h"

__attribute__((weak)) void baton_hold_preemption(void)
{
}

__attribute__((weak)) void baton_release_preemption(void)
{
}
