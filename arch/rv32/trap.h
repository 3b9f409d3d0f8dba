/* How a driver takes one of the core's three interrupts. */
#ifndef BATON_RV32_TRAP_H
#define BATON_RV32_TRAP_H

#include "csr.h"

/* In RAM, so that firmware links only the drivers that it enables. */
extern void (*baton_rv32_vectors[3])(void);

static inline void baton_rv32_enable(unsigned interrupt, void (*handler)(void))
{
    baton_rv32_vectors[interrupt / 4] = handler;
    csr_set(mie, 1u << interrupt);
}

static inline void baton_rv32_disable(unsigned interrupt)
{
    csr_clear(mie, 1u << interrupt);
}

#endif
