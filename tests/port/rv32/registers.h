/* Assembly routines that fill registers with patterns and see whether those survive. */
#ifndef REGISTERS_H
#define REGISTERS_H

#include <stdint.h>

/*
 * Calls `function` with a pattern from `seed` in every register that the calling convention
 * preserves. Returns 0, or the number of one that changed: n for xn, 32 + n for fn.
 */
int call_with_patterns(void (*function)(void), uint32_t seed);

/* The same for every register and fcsr, across the interrupt that a store of 1 to `msip` raises. */
int interrupt_with_patterns(volatile uint32_t *msip, uint32_t seed);

/* Overwrites every register that a C function may, and fcsr. */
void overwrite_caller_saved(void *unused);

/* The caller's sp. */
uintptr_t stack_pointer(void);

#if defined(__riscv_flen) || defined(__riscv_zfinx)
#define HAS_FCSR 1
uint32_t swap_fcsr(uint32_t value);
#endif

#ifdef __riscv_32e
#define ABI_STACK_ALIGN 4
#else
#define ABI_STACK_ALIGN 16
#endif

#endif
