/* See registers.h. Register n gets seed + n; a double gets that in both halves. */

#ifdef __riscv_32e
#define PRESERVED 8, 9
#define TEMPORARY 1, 7, 10, 11, 12, 13, 14, 15
#else
#define PRESERVED 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27
#define TEMPORARY 1, 7, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29, 30, 31
#endif
#define PRESERVED_F 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27
#define TEMPORARY_F 0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29, 30, 31

#if __riscv_flen == 64
#define FLOAD fld
#define FSTORE fsd
#else
#define FLOAD flw
#define FSTORE fsw
#endif

#define FCSR 3

/* The frame: x registers, f registers, then these. */
#define SCRATCH 384
#define SEED 392
#define TARGET 396
#define FRAME 416

.option arch, +zicsr

.macro preserved integer, float
    .irp n, 1, PRESERVED
        \integer x\n, 4 * \n(sp)
    .endr
#ifdef __riscv_flen
    .irp n, PRESERVED_F
        \float f\n, 128 + 8 * \n(sp)
    .endr
#endif
.endm

.macro enter
    addi sp, sp, -FRAME
    preserved sw, FSTORE
    sw a0, TARGET(sp)
    sw a1, SEED(sp)
    mv t0, a1
.endm

/* All of these take the seed in t0, and use t1. */
.macro fill list:vararg
    .irp n, \list
        addi x\n, t0, \n
    .endr
.endm

.macro fill_floats list:vararg
#ifdef __riscv_flen
    .irp n, \list
        addi t1, t0, 32 + \n
        sw t1, SCRATCH(sp)
        sw t1, SCRATCH + 4(sp)
        FLOAD f\n, SCRATCH(sp)
    .endr
#endif
.endm

.macro expect register, number
    addi t1, t0, \number
    beq \register, t1, 1f
    li a0, \number
    j leave
1:
.endm

.macro check list:vararg
    .irp n, \list
        expect x\n, \n
    .endr
.endm

.macro check_floats list:vararg
#ifdef __riscv_flen
    .irp n, \list
        FSTORE f\n, SCRATCH(sp)
        lw a1, SCRATCH(sp)
        expect a1, 32 + \n
        lw a1, SCRATCH + __riscv_flen / 8 - 4(sp)
        expect a1, 32 + \n
    .endr
#endif
.endm

    .text
    .globl call_with_patterns
call_with_patterns:
    enter
    fill PRESERVED
    fill_floats PRESERVED_F
    jalr a0
    lw t0, SEED(sp)
    check PRESERVED
    check_floats PRESERVED_F
    li a0, 0
leave:
    preserved lw, FLOAD
    addi sp, sp, FRAME
    ret

    .globl interrupt_with_patterns
interrupt_with_patterns:
    enter
#if defined(__riscv_flen) || defined(__riscv_zfinx)
    li t1, 0x6a
    csrw FCSR, t1
#endif
    fill_floats PRESERVED_F, TEMPORARY_F
    fill PRESERVED, TEMPORARY
    /* t0 and t1 must survive too, or this wait would not end well. */
    lw t0, TARGET(sp)
    li t1, 1
    sw t1, 0(t0)
2:  lw t1, 0(t0)
    bnez t1, 2b
    lw t0, SEED(sp)
    check PRESERVED, TEMPORARY
    check_floats PRESERVED_F, TEMPORARY_F
    li a0, 0
#if defined(__riscv_flen) || defined(__riscv_zfinx)
    csrrw a0, FCSR, zero
    addi a0, a0, -0x6a
#endif
    j leave

    .globl overwrite_caller_saved
overwrite_caller_saved:
    enter
    li t0, -1000
    fill_floats TEMPORARY_F
    fill TEMPORARY
#if defined(__riscv_flen) || defined(__riscv_zfinx)
    li t1, 0x35
    csrw FCSR, t1
#endif
    j leave

    .globl stack_pointer
stack_pointer:
    mv a0, sp
    ret

#if defined(__riscv_flen) || defined(__riscv_zfinx)
    .globl swap_fcsr
swap_fcsr:
    csrrw a0, FCSR, a0
    ret
#endif
