/* QEMU's virt machine. */

#include <baton/internal/port.h>

#define FINISH_WITH_STATUS 0x3333 /* the status goes in the upper half */
#define FINISH_WITH_RESET 0x7777

/* The memory map gives its address. */
extern volatile uint32_t baton_finisher;

static BATON_NORETURN void finish(uint32_t command)
{
    baton_finisher = command;
    for (;;)
        continue;
}

void baton_board_halt(uint8_t status)
{
    finish((uint32_t)status << 16 | FINISH_WITH_STATUS);
}

void baton_board_reset(void)
{
    finish(FINISH_WITH_RESET);
}
