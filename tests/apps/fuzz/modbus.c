/*
 * The Modbus framer and protocol, against a plain model of each.
 *
 * The input is a series of steps: a byte of the flags below, a length, and that many bytes.
 */

#include "fuzz.h"

#include "../../../apps/modbus/framer.h"

enum {
    PAD = 1,     /* one more byte says how many zeros follow, so that long frames are cheap */
    SEAL = 2,    /* add the CRC of all since the last step that had no EXTEND */
    EXTEND = 4,  /* see SEAL */
    SILENCE = 8, /* the line falls silent afterwards */
    FORGET = 16, /* and stays so for long */
    LARGE = 32,  /* the unit has enough registers for the longest read and write */
};

#define MOST_REGISTERS 130

/* All that has come since the last frame, or since patience ran out. */
static struct {
    uint8_t bytes[2048];
    bool follows_silence[2048 + 1];
    size_t count, unsealed;
} heard;

static uint16_t holding[MOST_REGISTERS], inputs[MOST_REGISTERS], model[MOST_REGISTERS];

static unsigned model_crc(const uint8_t *bytes, size_t size)
{
    static uint16_t table[256];
    unsigned crc = 0xFFFF;

    for (unsigned i = 0; !table[255]; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1) * 0xA001;
    }
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 0xFF];
    return crc;
}

static size_t model_frame_size(void)
{
    for (size_t size = 4; size <= 256 && size <= heard.count; size++) {
        size_t start = heard.count - size;

        if (heard.follows_silence[start] && model_crc(heard.bytes + start, size) == 0)
            return size;
    }
    return 0;
}

static unsigned word(const uint8_t *bytes)
{
    return 256 * bytes[0] + bytes[1];
}

static int model_exception(const uint8_t *f, size_t size, size_t registers)
{
    unsigned quantity = f[1] == 6 ? 1 : word(f + 4);

    if (f[1] != 3 && f[1] != 4 && f[1] != 6 && f[1] != 16)
        return 1;
    if (f[1] == 16 ? size != 9u + f[6] || f[6] != 2 * quantity : size != 8)
        return 3;
    if (quantity < 1 || quantity > (f[1] == 16 ? 123 : 125))
        return 3;
    return word(f + 2) + quantity > registers ? 2 : 0;
}

static void check_reply(const uint8_t *f, int exception, const uint8_t *reply, size_t size)
{
    CHECK(size >= 5);
    CHECK_EQ(model_crc(reply, size), 0);
    CHECK_EQ(reply[0], 1);
    CHECK_EQ(reply[1], exception ? f[1] | 0x80 : f[1]);
    if (exception) {
        CHECK_EQ(size, 5);
        CHECK_EQ(reply[2], exception);
    } else if (f[1] == 6 || f[1] == 16) {
        CHECK_EQ(size, 8);
        CHECK_EQ(memcmp(reply, f, 6), 0);
    } else {
        CHECK_EQ(reply[2], 2 * word(f + 4));
        CHECK_EQ(size, 5 + reply[2]);
        for (unsigned i = 0; i < word(f + 4); i++)
            CHECK_EQ(word(reply + 3 + 2 * i), (f[1] == 3 ? model : inputs)[word(f + 2) + i]);
    }
}

static void check_answer(const uint8_t *frame, size_t size, size_t registers)
{
    modbus_unit unit = {1, holding, registers, inputs, registers};
    uint8_t f[256] = {0}, reply[MODBUS_MAX_FRAME], *exact = exact_copy(frame, size);
    size_t reply_size = modbus_answer(&unit, exact, size, reply);
    bool unfinished = modbus_is_unfinished(&unit, exact, size);

    free(exact);
    memcpy(f, frame, size);

    int exception = model_exception(f, size, registers);

    CHECK(exception || !unfinished);
    if (f[0] <= 1 && !exception && f[1] == 6)
        model[word(f + 2)] = word(f + 4);
    for (unsigned i = 0; f[0] <= 1 && !exception && f[1] == 16 && i < word(f + 4); i++)
        model[word(f + 2) + i] = word(f + 7 + 2 * i);
    CHECK_EQ(memcmp(holding, model, sizeof model), 0);

    if (f[0] == 1 && f[1] < 0x80)
        check_reply(f, exception, reply, reply_size);
    else
        CHECK_EQ(reply_size, 0);
}

static void add(framer *line, uint8_t byte)
{
    framer_add(line, byte);
    heard.bytes[heard.count++] = byte;
    heard.follows_silence[heard.count] = false;
}

static void fall_silent(framer *line, uint8_t flags)
{
    const uint8_t *frame;
    size_t size = framer_end(line, &frame);

    CHECK_EQ(size, model_frame_size());
    if (size) {
        CHECK_EQ(memcmp(frame, heard.bytes + heard.count - size, size), 0);
        check_answer(frame, size, flags & LARGE ? MOST_REGISTERS : 16);
    }
    if (size || flags & FORGET) {
        framer_forget(line);
        heard.count = heard.unsealed = 0;
    }
    heard.follows_silence[heard.count] = true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {data, size};
    framer line = {0};

    heard.count = heard.unsealed = 0;
    heard.follows_silence[0] = true;
    for (unsigned i = 0; i < MOST_REGISTERS; i++) {
        holding[i] = model[i] = 0x1234 + 259 * i;
        inputs[i] = ~holding[i];
    }

    for (int step = 0; step < 32 && in.size && heard.count + 512 <= sizeof heard.bytes; step++) {
        uint8_t flags = take(&in);

        if (!(flags & EXTEND))
            heard.unsealed = heard.count;
        for (unsigned n = take(&in); n && in.size; n--)
            add(&line, take(&in));
        for (unsigned n = flags & PAD ? take(&in) : 0; n; n--)
            add(&line, 0);
        if (flags & SEAL) {
            unsigned crc = model_crc(heard.bytes + heard.unsealed, heard.count - heard.unsealed);

            add(&line, crc);
            add(&line, crc >> 8);
        }
        if (flags & SILENCE)
            fall_silent(&line, flags);
    }

    /* Whatever has come, the next good request is found. */
    static const uint8_t request[] = {1, 3, 0, 0, 0, 1, 0x84, 0x0A};
    const uint8_t *frame;

    fall_silent(&line, 0);
    for (size_t i = 0; i < sizeof request; i++)
        framer_add(&line, request[i]);
    CHECK_EQ(framer_end(&line, &frame), sizeof request);
    check_answer(frame, sizeof request, 16);
    return 0;
}
