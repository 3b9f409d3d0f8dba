/* What the files that complete picolibc share. */
#ifndef BATON_LIBC_H
#define BATON_LIBC_H

#include <baton/internal/arch.h>

/* It is used in place of picolibc's, and firmware may in turn define its own. */
#define REPLACEABLE BATON_ENTRY_POINT __attribute__((weak))

/* The linker script gives it its standard name, if no object or library has defined that. */
#define FALLBACK BATON_ENTRY_POINT

/*
 * Has exit() call `function`, in any image that keeps the function that holds this statement.
 * `when` is "first" or "last".
 */
#define RUN_AT_EXIT(when, function)                                                                \
    do {                                                                                           \
        static void (*entry)(void) __attribute__((section(".baton_exit." when))) = function;       \
        BATON_LINK(entry);                                                                         \
    } while (0)

#endif
