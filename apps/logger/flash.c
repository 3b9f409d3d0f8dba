/* A driver for CFI flash with Intel's command set. Other tasks run while the device is busy. */

#include "flash.h"

#include "bus.h"

#include <baton/baton.h>
#include <string.h>

#define BOTH_CHIPS(byte) ((byte) * 0x00010001u)

enum command {
    ERASE = 0x20,
    PROGRAM = 0x40,
    CLEAR_STATUS = 0x50,
    SET_UP_LOCK = 0x60, /* CONFIRM then unlocks */
    READ_STATUS = 0x70,
    QUERY = 0x98,
    CONFIRM = 0xd0,
    READ_ARRAY = 0xff,
};

#define STATUS_READY BOTH_CHIPS(0x80)
#define STATUS_LOCKED BOTH_CHIPS(0x02)
#define STATUS_ERRORS BOTH_CHIPS(0x3a) /* erase, program, voltage, locked */

/* Places in the query table. Numbers there are two bytes, low first. */
enum {
    QUERY_SIGNATURE = 0x10,
    QUERY_COMMAND_SET = 0x13,
    QUERY_LAST_SECTOR = 0x2d,
    QUERY_SECTOR_SIZE = 0x2f, /* of one chip, in units of 256 bytes */
    QUERY_ADDRESS = 0x55,
};

#define INTEL_COMMAND_SET 1
#define PATIENCE_MS 5000
#define POLL_US 100
#define ERASE_POLL_US 10000

/* From a command until READ_ARRAY, reads give the status and not the data. */
static baton_mutex device;

static void send(uint32_t offset, enum command command)
{
    bus_write(offset, BOTH_CHIPS(command));
}

/* An operation can't be called off half way, so a cancel must wait for its end. */
static void acquire(void)
{
    baton_shield_begin();
    baton_mutex_lock(&device, BATON_FOREVER);
}

static void release(void)
{
    baton_mutex_unlock(&device);
    baton_shield_end();
}

/*
 * Gives the errors, or STATUS_READY if the device never is. It sleeps, because a yield would let
 * only tasks of this priority or above run.
 */
static uint32_t await_errors(uint32_t offset, uint32_t poll_us)
{
    uint32_t status = bus_read(offset);

    for (uint32_t waited_us = 0; (status & STATUS_READY) != STATUS_READY; waited_us += poll_us) {
        if (waited_us >= PATIENCE_MS * 1000)
            return STATUS_READY;
        baton_sleep_us(poll_us);
        status = bus_read(offset);
    }
    if (status & STATUS_ERRORS)
        send(offset, CLEAR_STATUS);
    return status & STATUS_ERRORS;
}

static uint32_t attempt(uint32_t offset, enum command command, uint32_t word)
{
    send(offset, command);
    bus_write(offset, word);
    return await_errors(offset, command == ERASE ? ERASE_POLL_US : POLL_US);
}

/*
 * Some parts lock every sector at power-up. Others keep their locks in flash cells, which are slow
 * to clear and wear out, so a sector is unlocked only once it has refused.
 */
static bool operate(uint32_t offset, enum command command, uint32_t word)
{
    uint32_t errors = attempt(offset, command, word);

    if ((errors & STATUS_LOCKED) && !attempt(offset, SET_UP_LOCK, BOTH_CHIPS(CONFIRM)))
        errors = attempt(offset, command, word);
    return !errors;
}

/* A reset of the CPU alone can leave the device busy, with errors, or half way into a command. */
static void settle(void)
{
    bus_write(0, UINT32_MAX); /* READ_ARRAY, or else data that programs nothing */
    send(0, READ_STATUS);
    await_errors(0, ERASE_POLL_US);
}

static uint32_t query(uint32_t place)
{
    return (bus_read(place * 4) & 0xff) | (bus_read(place * 4 + 4) & 0xff) << 8;
}

bool flash_open(flash_geometry *geometry)
{
    acquire();
    settle();
    send(QUERY_ADDRESS * 4, QUERY);

    bool known =
        query(QUERY_SIGNATURE) == ('Q' | 'R' << 8) && query(QUERY_COMMAND_SET) == INTEL_COMMAND_SET;

    geometry->sectors = query(QUERY_LAST_SECTOR) + 1;
    geometry->sector_size = query(QUERY_SECTOR_SIZE) * 256 * 2;
    send(0, READ_ARRAY);
    release();
    return known;
}

void flash_read(uint32_t offset, void *data, size_t size)
{
    acquire();
    for (size_t done = 0; done < size; done += 4) {
        uint32_t word = bus_read(offset + done);

        memcpy((char *)data + done, &word, 4);
    }
    release();
}

bool flash_erase(uint32_t offset)
{
    acquire();

    bool erased = operate(offset, ERASE, BOTH_CHIPS(CONFIRM));

    send(offset, READ_ARRAY);
    release();
    return erased;
}

bool flash_program(uint32_t offset, const void *data, size_t size)
{
    bool programmed = true;

    acquire();
    for (size_t done = 0; programmed && done < size; done += 4) {
        uint32_t word;

        memcpy(&word, (const char *)data + done, 4);
        programmed = operate(offset + done, PROGRAM, word);
    }
    send(offset, READ_ARRAY);
    release();
    return programmed;
}
