/* The checks come in the specification's order: function, then quantity, then address. */

#include "protocol.h"

#include "crc.h"

#include <string.h>

#define BROADCAST 0
#define HEADER_SIZE 2 /* the unit and the function */
#define MOST_TO_READ 125

enum {
    READ_HOLDING = 3,
    READ_INPUTS = 4,
    WRITE_ONE = 6,
    WRITE_SEVERAL = 16,
};

/* Each function gives the size of its reply's data, or an exception code, negated. */
enum {
    ILLEGAL_FUNCTION = -1,
    ILLEGAL_ADDRESS = -2,
    ILLEGAL_VALUE = -3,
};

static size_t word_at(const uint8_t *bytes)
{
    return bytes[0] << 8 | bytes[1];
}

static int read_registers(const uint16_t *registers, size_t count, const uint8_t *data, size_t size,
                          uint8_t *result)
{
    if (size != 4)
        return ILLEGAL_VALUE;

    size_t first = word_at(data), quantity = word_at(data + 2);

    if (quantity == 0 || quantity > MOST_TO_READ)
        return ILLEGAL_VALUE;
    if (first + quantity > count)
        return ILLEGAL_ADDRESS;
    result[0] = 2 * quantity;
    for (size_t i = 0; i < quantity; i++) {
        result[1 + 2 * i] = registers[first + i] >> 8;
        result[2 + 2 * i] = registers[first + i];
    }
    return 1 + result[0];
}

static int write_one(const modbus_unit *unit, const uint8_t *data, size_t size, uint8_t *result)
{
    if (size != 4)
        return ILLEGAL_VALUE;
    if (word_at(data) >= unit->holding_count)
        return ILLEGAL_ADDRESS;
    unit->holding[word_at(data)] = word_at(data + 2);
    memcpy(result, data, 4);
    return 4;
}

static int write_several(const modbus_unit *unit, const uint8_t *data, size_t size, uint8_t *result)
{
    if (size < 5)
        return ILLEGAL_VALUE;

    size_t first = word_at(data), quantity = word_at(data + 2), byte_count = data[4];

    /* The limit of 123 registers needs no check of its own, because no more fit in a frame. */
    if (quantity == 0 || byte_count != 2 * quantity || size != 5 + byte_count)
        return ILLEGAL_VALUE;
    if (first + quantity > unit->holding_count)
        return ILLEGAL_ADDRESS;
    for (size_t i = 0; i < quantity; i++)
        unit->holding[first + i] = word_at(data + 5 + 2 * i);
    memcpy(result, data, 4);
    return 4;
}

static int carry_out(const modbus_unit *unit, uint8_t function, const uint8_t *data, size_t size,
                     uint8_t *result)
{
    switch (function) {
    case READ_HOLDING:
        return read_registers(unit->holding, unit->holding_count, data, size, result);
    case READ_INPUTS:
        return read_registers(unit->inputs, unit->input_count, data, size, result);
    case WRITE_ONE:
        return write_one(unit, data, size, result);
    case WRITE_SEVERAL:
        return write_several(unit, data, size, result);
    default:
        return ILLEGAL_FUNCTION;
    }
}

static bool is_for(const modbus_unit *unit, const uint8_t *frame)
{
    return frame[0] == unit->address || frame[0] == BROADCAST;
}

bool modbus_is_unfinished(const modbus_unit *unit, const uint8_t *frame, size_t size)
{
    /* The specification's requests, served or not: a refusal must wait its turn on the line too. */
    static const struct {
        uint8_t fixed;    /* bytes of data that every request has */
        bool has_a_count; /* the last of which says how many more follow */
    } data[] = {
        [1] = {4, false}, [2] = {4, false},  [3] = {4, false}, [4] = {4, false},  [5] = {4, false},
        [6] = {4, false}, [8] = {4, false},  [15] = {5, true}, [16] = {5, true},  [20] = {1, true},
        [21] = {1, true}, [22] = {6, false}, [23] = {9, true}, [24] = {2, false}, [43] = {3, false},
    };

    if (!is_for(unit, frame) || frame[1] >= sizeof data / sizeof *data)
        return false;

    size_t end = HEADER_SIZE + data[frame[1]].fixed;

    if (data[frame[1]].has_a_count && end <= size)
        end += frame[end - 1];
    return size < end + CRC_SIZE;
}

size_t modbus_answer(const modbus_unit *unit, const uint8_t *frame, size_t size,
                     uint8_t reply[MODBUS_MAX_FRAME])
{
    uint8_t address = frame[0], function = frame[1];

    /* An exception is never a request, and two parties that refused each other's would not stop. */
    if (!is_for(unit, frame) || function & MODBUS_EXCEPTION)
        return 0;

    int outcome = carry_out(unit, function, frame + HEADER_SIZE, size - HEADER_SIZE - CRC_SIZE,
                            reply + HEADER_SIZE);

    if (address == BROADCAST)
        return 0;

    size_t end = HEADER_SIZE;

    reply[0] = address;
    reply[1] = function;
    if (outcome < 0) {
        reply[1] |= MODBUS_EXCEPTION;
        reply[end++] = -outcome;
    } else {
        end += outcome;
    }

    uint16_t crc = crc_of(reply, end);

    reply[end++] = crc;
    reply[end++] = crc >> 8;
    return end;
}
