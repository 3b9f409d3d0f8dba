/* The baseline: a switch that is an ordinary function, and so saves every preserved register. */

#if __riscv_flen == 64
#define FRAME 160
#else
#define FRAME 64
#endif

.macro preserved integer, float
    \integer ra, 0(sp)
    \integer s0, 4(sp)
    \integer s1, 8(sp)
#ifndef __riscv_32e
    .irp n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
        \integer s\n, 4 + 4 * \n(sp)
    .endr
#endif
#if __riscv_flen == 64
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
        \float fs\n, 64 + 8 * \n(sp)
    .endr
#endif
.endm

    .text
    .globl conventional_switch
conventional_switch:
    addi sp, sp, -FRAME
    preserved sw, fsd
    sw sp, 0(a1)
    lw sp, 0(a2)
    preserved lw, fld
    addi sp, sp, FRAME
    ret

    .globl conventional_prepare
conventional_prepare:
    addi a1, a1, -FRAME
    sw a2, 0(a1)
    sw a1, 0(a0)
    ret
