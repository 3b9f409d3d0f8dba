/* The driver of SiFive's UART, against the manual's numbers. */

#include "uart_in_ram.h"

#define baton_sifive_uart registers
#include "../../../boards/drivers/sifive_uart.c" /* NOLINT(bugprone-suspicious-include) */

__typeof__(registers) registers;

#define AT(offset) (((volatile uint32_t *)&registers)[(offset) / 4])
#define TXCTRL AT(0x08)
#define IP AT(0x14)
#define DIV AT(0x18)

TEST(every_call_starts_the_transmitter_and_keeps_its_stop_bits)
{
    IP = 1;
    for (uint32_t stop_bits = 0; stop_bits <= 2; stop_bits += 2) {
        const uint32_t left_by_bootloader = 0x60000 | stop_bits, expected = 0x10001 | stop_bits;

        TXCTRL = left_by_bootloader;
        EXPECT(put('a'));
        EXPECT_EQ(TXCTRL, expected);
        TXCTRL = left_by_bootloader;
        notify(true, true);
        EXPECT_EQ(TXCTRL, expected);
        TXCTRL = left_by_bootloader;
        flush();
        EXPECT_EQ(TXCTRL, expected);
    }
}

static void empty_the_queue(void *unused)
{
    (void)unused;
    clear_alarm();
    IP = 1;
}

TEST(a_flush_waits_for_the_queue)
{
    IP = 2;
    DIV = 0;
    EXPECT_RANGE(time_flush_us(empty_the_queue), SENDING_US - 1, SENDING_US + 20);
}

/* In counted time an instruction takes 1 ns, so a bit of 50,000 cycles takes 50 us. */
TEST(a_flush_then_waits_for_a_whole_frame)
{
    IP = 0;
    DIV = 50000 - 1;
    EXPECT_RANGE(time_flush_us(empty_the_queue) - SENDING_US, 11 * 50, 20 * 11 * 50);
}
