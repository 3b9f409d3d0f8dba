/*
 * Mends the compiler's <stdatomic.h>. Where a byte has no atomic instruction, GCC sets a flag with
 * a plain load and store, which a handler can come between.
 */
#ifndef BATON_LIBC_STDATOMIC_H
#define BATON_LIBC_STDATOMIC_H

#pragma GCC system_header
#include_next <stdatomic.h>

#if !defined(__clang__) && !defined(__cplusplus) && ATOMIC_BOOL_LOCK_FREE != 2
#undef atomic_flag_test_and_set
#undef atomic_flag_test_and_set_explicit
#define atomic_flag_test_and_set(flag) atomic_flag_test_and_set_explicit(flag, __ATOMIC_SEQ_CST)
#define atomic_flag_test_and_set_explicit(flag, order)                                             \
    ((_Bool)__atomic_exchange_n((volatile unsigned char *)(flag), 1, order))
#endif

#endif
