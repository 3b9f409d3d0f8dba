/* The machine-mode registers and bits that the port uses, for C and for assembly. */
#ifndef BATON_RV32_CSR_H
#define BATON_RV32_CSR_H

#define CSR_FCSR 3

#define MSTATUS_MIE 0x8
#define MSTATUS_MPIE 0x80
#define MSTATUS_MPP 0x1800
#define MSTATUS_FS_INITIAL 0x2000
#define MSTATUS_MPRV 0x20000

/* An interrupt's number in mcause, and its bit in mie. */
#define INTERRUPT_SOFTWARE 3
#define INTERRUPT_TIMER 7
#define INTERRUPT_EXTERNAL 11

#define CAUSE_INTERRUPT 0x80000000

/* What baton_port_fail leaves in mcause: a call from user mode, in which Baton runs nothing. */
#define CAUSE_FAIL 8

#ifndef __ASSEMBLER__

#include <baton/internal/arch.h>

#define csr_read(name)                                                                             \
    __extension__({                                                                                \
        uint32_t value_;                                                                           \
        __asm__ volatile(BATON_RV32_ZICSR("csrr %0, " #name) : "=r"(value_) : : "memory");         \
        value_;                                                                                    \
    })

#define csr_change(instruction, name, value)                                                       \
    __asm__ volatile(BATON_RV32_ZICSR(instruction " " #name ", %0") : : "r"(value) : "memory")

#define csr_write(name, value) csr_change("csrw", name, value)
#define csr_set(name, bits) csr_change("csrs", name, bits)
#define csr_clear(name, bits) csr_change("csrc", name, bits)

static inline void wait_for_interrupt(void)
{
    __asm__ volatile("wfi" : : : "memory");
}

#endif
#endif
