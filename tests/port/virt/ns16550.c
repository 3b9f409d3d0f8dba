/* The 16550's driver, against the data sheet's numbers. It is built once for each stride. */

#include "uart_in_ram.h"

#define baton_ns16550 registers
#include "../../../boards/drivers/ns16550.c" /* NOLINT(bugprone-suspicious-include) */

__typeof__(registers) registers;

#define AT(index) (((volatile uint8_t *)&registers)[(index) * NS16550_STRIDE])
#define DATA AT(0)
#define INTERRUPTS AT(1)
#define STATUS AT(5)

TEST(each_register_is_a_stride_from_the_last_and_is_written_whole)
{
    for (size_t i = 0; i < sizeof registers; i++)
        ((volatile uint8_t *)&registers)[i] = 0xff;
    STATUS = 0x00;
    EXPECT(!put('a'));
    EXPECT_EQ(get(), -1);
    STATUS = 0x21;
    EXPECT_EQ(get(), 0xff);
    EXPECT(put('b'));
    EXPECT_EQ(DATA, 'b');
    notify(true, false);
    EXPECT_EQ(INTERRUPTS, 1);
    for (int i = 1; i < NS16550_STRIDE; i++)
        EXPECT_EQ((&DATA)[i] | (&INTERRUPTS)[i], 0);
}

TEST(a_damaged_byte_is_dropped_and_one_after_an_overrun_is_kept)
{
    static const struct {
        const char *name;
        uint8_t bit;
        int result;
    } errors[] = {
        {"overrun", 0x02, 'c'},
        {"parity", 0x04, -1},
        {"framing", 0x08, -1},
        {"break", 0x10, -1},
        {"an error further back in the FIFO", 0x80, 'c'},
    };

    DATA = 'c';
    for (size_t i = 0; i < COUNT(errors); i++) {
        test_case = errors[i].name;
        STATUS = 0x61 | errors[i].bit;
        EXPECT_EQ(get(), errors[i].result);
    }
}

static void empty_the_shift_register(void *unused)
{
    (void)unused;
    clear_alarm();
    STATUS = 0x60;
}

TEST(a_flush_waits_for_the_shift_register)
{
    STATUS = 0x20;
    EXPECT_RANGE(time_flush_us(empty_the_shift_register), SENDING_US - 1, SENDING_US + 20);
}
