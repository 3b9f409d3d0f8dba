/* What a board gets for each optional function that it leaves out. */

#include "csr.h"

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

DEFAULT void baton_board_reset(void)
{
    _start();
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
