/* The parts of a sweep that must take a known number of instructions. See sweep.c. */

#include "asm.h"

/* The fields of baton_sweep_probe. */
#define SPILL 0
#define LANDED 4
#define FOR_TIMER 8
#define TRAPS 12
#define PC 16
#define TIME 20

/* Stands before the kernel's trap entry, and records each trap until the sweep's has landed. */
    .section .text.baton_sweep_trap_entry, "ax", @progbits
    .balign 4
function baton_sweep_trap_entry
    .cfi_undefined ra
    csrw mscratch, t0
    la_absolute t0, baton_sweep_probe
    sw t1, SPILL(t0)
    lw t1, LANDED(t0)
    bnez t1, 1f
    csrr t1, mcycle
    sw t1, TIME(t0)
    csrr t1, mepc
    sw t1, PC(t0)
    lw t1, TRAPS(t0)
    addi t1, t1, 1
    sw t1, TRAPS(t0)
    lw t1, FOR_TIMER(t0)
    beqz t1, 1f
    csrr t1, mcause
    andi t1, t1, 0xff
    addi t1, t1, -INTERRUPT_TIMER
    seqz t1, t1
    sw t1, LANDED(t0)
1:  lw t1, SPILL(t0)
    csrr t0, mscratch
    j baton_trap_entry
end baton_sweep_trap_entry

/* Returns a fixed number of instructions after mcycle reaches a0, or at once if it has. */
function baton_sweep_wait_until
    csrr t0, mcycle
    sub a0, a0, t0
    andi t0, a0, 1
    beqz t0, 1f
    nop
1:  addi a0, a0, -2
    bgez a0, 1b
    ret
end baton_sweep_wait_until
