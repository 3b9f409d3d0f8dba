/* picolibc's locks. */

#include "../check.h"

#include <baton/mutex.h>

#include <stdlib.h>
#include <sys/lock.h>

struct __lock {
    baton_mutex mutex;
};

/*
 * The one recursive lock guards malloc, atexit and the environment. None of them blocks, so between
 * tasks there is nothing to exclude; a handler could find them half done.
 */
BATON_ENTRY_POINT struct __lock __lock___libc_recursive_mutex;

BATON_ENTRY_POINT void __retarget_lock_acquire_recursive(_LOCK_T lock)
{
    (void)lock;
    REQUIRE(baton_current, "used the heap or exit(), which are for tasks only");
}

BATON_ENTRY_POINT void __retarget_lock_release_recursive(_LOCK_T lock)
{
    (void)lock;
}

/* The others belong to buffered files, whose reads and writes may block. */
BATON_ENTRY_POINT void __retarget_lock_init(_LOCK_T *lock)
{
    *lock = calloc(1, sizeof **lock);
    if (!*lock)
        baton_panic("no memory for the lock of a file");
}

BATON_ENTRY_POINT void __retarget_lock_close(_LOCK_T lock)
{
    free(lock);
}

BATON_ENTRY_POINT void __retarget_lock_acquire(_LOCK_T lock)
{
    baton_shield_begin();
    baton_mutex_lock(&lock->mutex, BATON_FOREVER);
    baton_shield_end();
}

BATON_ENTRY_POINT void __retarget_lock_release(_LOCK_T lock)
{
    baton_mutex_unlock(&lock->mutex);
}
