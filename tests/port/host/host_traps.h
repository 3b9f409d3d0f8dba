/* A native program that is linked with this has a wild pointer reported as a trap. */
#ifndef HOST_TRAPS_H
#define HOST_TRAPS_H

#include <baton/baton.h>

/* Reports a trap of the caller's. `sp` is a place in a stack that the firmware gave, or NULL. */
BATON_NORETURN void imitate_trap(const void *sp, const void *address);

#endif
