#include "framer.h"

#include "crc.h"

#include <string.h>

void framer_add(framer *f, uint8_t byte)
{
    /* An overlong frame loses its beginning here, and so can't be found. */
    if (f->count == MODBUS_MAX_FRAME) {
        f->count--;
        memmove(f->bytes, f->bytes + 1, f->count);
        memmove(f->follows_silence, f->follows_silence + 1, f->count * sizeof(bool));
    }
    f->bytes[f->count] = byte;
    f->follows_silence[f->count++] = !f->in_burst || f->is_split;
    f->in_burst = true;
    f->is_split = false;
}

void framer_split(framer *f)
{
    f->is_split = true;
}

size_t framer_end(framer *f, const uint8_t **frame)
{
    uint16_t crc = 0;

    f->in_burst = false;
    /* Going backwards tries every beginning in one pass, and a frame that came whole first. */
    for (size_t size = 1; size <= f->count; size++) {
        size_t start = f->count - size;

        crc = crc_undo(crc, f->bytes[start]);
        if (f->follows_silence[start] && crc == CRC_INITIAL && size >= MODBUS_MIN_FRAME) {
            *frame = f->bytes + start;
            return size;
        }
    }
    return 0;
}

void framer_forget(framer *f)
{
    f->count = 0;
    f->in_burst = false;
}
