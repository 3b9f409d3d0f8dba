/* Modbus requests and their replies. It knows nothing of time, the line or the kernel. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A frame is a unit, a function, any data, and a CRC. */
#define MODBUS_MIN_FRAME 4
#define MODBUS_MAX_FRAME 256

/** Set in the function of a reply that is an exception. */
#define MODBUS_EXCEPTION 0x80

typedef struct modbus_unit {
    uint8_t address;
    uint16_t *holding;
    size_t holding_count;
    const uint16_t *inputs;
    size_t input_count;
} modbus_unit;

/**
 * Whether a frame is for this unit, and shorter than its function requires. The start of a request
 * can end in a good CRC by chance: all but the last byte do so for one request in 256.
 */
bool modbus_is_unfinished(const modbus_unit *unit, const uint8_t *frame, size_t size);

/**
 * Carries out a frame whose size and CRC have been checked. Returns the size of the reply, or 0 if
 * none is due. A request that is refused changes nothing.
 *
 * Never blocks, so no task sees half of a write, and a read is of one moment.
 */
size_t modbus_answer(const modbus_unit *unit, const uint8_t *frame, size_t size,
                     uint8_t reply[MODBUS_MAX_FRAME]);

#endif
