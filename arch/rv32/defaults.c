/* What a board gets for each optional function that it leaves out. */

#include "csr.h"
#include "restart.h"

#include <baton/board.h>

#define DEFAULT __attribute__((weak))

BATON_NORETURN void _start(void);

DEFAULT void baton_board_set_up(void)
{
}

DEFAULT void baton_board_idle(void)
{
    wait_for_interrupt();
}

DEFAULT void baton_rv32_reset_timer(void)
{
}

void baton_rv32_restart(void)
{
    baton_port_mask();
    if (BATON_CONSOLE_IRQ)
        baton_board_console_notify(false, false);
    baton_rv32_reset_timer();
    _start();
}

DEFAULT void baton_board_reset(void)
{
    baton_rv32_restart();
}

DEFAULT void baton_board_console_flush(void)
{
}

DEFAULT bool baton_board_start_watchdog(uint32_t timeout_ms)
{
    (void)timeout_ms;
    return false;
}

DEFAULT void baton_board_feed_watchdog(void)
{
}

/* Without a controller there is only the software interrupt. */
DEFAULT void baton_port_enable_device_irq(unsigned source, bool enabled)
{
    (void)source, (void)enabled;
}
