#include "chip.h"

#include "bus.h"

#include <baton/baton.h>
#include <stdlib.h>

#define BOTH(byte) ((byte) * 0x00010001u)

chip_state chip;

static uint8_t mode = 0xff;
static uint32_t errors;
static baton_ticks busy_until;

bool chip_has_power(void)
{
    return !chip.cut_at || chip.operations < chip.cut_at;
}

void chip_restore_power(void)
{
    chip.cut_at = errors = busy_until = 0;
    mode = 0xff;
}

/* Of the bits that an operation should change, those that it does. */
static uint32_t bits_changed(void)
{
    if (chip_has_power())
        return UINT32_MAX;
    if (chip.operations > chip.cut_at)
        return 0;

    uint32_t some = (uint32_t)mrand48(), choices[] = {0, some, some, UINT32_MAX};

    return choices[lrand48() % 4];
}

static void erase(uint32_t offset)
{
    uint32_t *sector = &chip.words[offset / CHIP_SECTOR_SIZE * CHIP_SECTOR_SIZE / 4];
    bool gentle = lrand48() % 2; /* so that some cuts leave whole records behind */

    chip.operations++, chip.erases++;
    for (unsigned i = 0; i < CHIP_SECTOR_SIZE / 4 && !chip.erase_fails; i++)
        sector[i] |= !chip_has_power() && gentle && lrand48() % 32 ? 0 : bits_changed();
    errors |= chip.erase_fails ? BOTH(0x20) : 0;
    busy_until = baton_now() + baton_ticks_from_ms(CHIP_ERASE_MS);
}

static void program(uint32_t offset, uint32_t word)
{
    chip.operations++;
    if (!offset || offset != chip.stuck_offset)
        chip.words[offset / 4] &= word | ~bits_changed();
    busy_until = baton_now() + baton_ticks_from_us(150);
}

static unsigned sector_bit(uint32_t offset)
{
    return 1u << offset / CHIP_SECTOR_SIZE;
}

static bool refuses(uint32_t offset, uint8_t error)
{
    bool locked = (chip.locked | chip.locked_down) & sector_bit(offset);

    errors |= locked ? BOTH(error | 0x02) : 0;
    return locked;
}

static void unlock(uint32_t offset)
{
    chip.unlocks++;
    chip.locked &= ~sector_bit(offset);
    busy_until = baton_now() + baton_ticks_from_ms(CHIP_UNLOCK_MS);
}

static bool is_busy(void)
{
    return chip.never_ready || baton_now() < busy_until;
}

uint32_t bus_read(uint32_t offset)
{
    static const uint8_t table[0x31] = {
        [0x10] = 'Q', 'R', 'Y', 1, [0x2d] = CHIP_SECTORS - 1, [0x2f] = CHIP_SECTOR_SIZE / 512,
    };

    if (chip.absent)
        return 0;
    if (mode == 0x98)
        return BOTH(table[offset / 4]);
    if (mode == 0xff)
        return chip.words[offset / 4];
    return is_busy() ? 0 : BOTH(0x80) | errors;
}

void bus_write(uint32_t offset, uint32_t word)
{
    uint8_t before = mode;

    if (!chip.never_ready && is_busy()) {
        if (word != BOTH(0x70) && word != UINT32_MAX)
            baton_panic("the chip was given work while it was busy");
        return;
    }
    mode = 0x70;
    if (before == 0x40) {
        if (!refuses(offset, 0x10))
            program(offset, word);
    } else if ((before == 0x20 || before == 0x60) && word != BOTH(0xd0)) {
        errors |= BOTH(0x30); /* a wrong sequence */
    } else if (before == 0x20) {
        if (!refuses(offset, 0x20))
            erase(offset);
    } else if (before == 0x60) {
        unlock(offset);
    } else if (word == BOTH(0x50)) {
        errors = 0;
    } else if (word >> 16 == (word & 0xffff)) {
        mode = word;
    } else {
        baton_panic("the two chips were given different commands");
    }
}
