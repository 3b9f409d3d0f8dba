/* picolibc's one recursive lock. buffered.c has the others. */

#include "../base/check.h"
#include "../sched/hold.h"

#include <sys/lock.h>

/*
 * It guards malloc, atexit, the environment and the time zone. None of them blocks, so between
 * tasks there is only preemption to exclude; a handler could find them half done.
 */
BATON_ENTRY_POINT char baton_libc_lock BATON_SYMBOL("__lock___libc_recursive_mutex");

BATON_ENTRY_POINT void __retarget_lock_acquire_recursive(_LOCK_T lock)
{
    (void)lock;
    REQUIRE(baton_current, "used the heap or exit(), which are for tasks only");
    baton_hold_preemption();
}

BATON_ENTRY_POINT void __retarget_lock_release_recursive(_LOCK_T lock)
{
    (void)lock;
    baton_release_preemption();
}
