/*
 * Finds frames in what comes from the line. The caller keeps the time.
 *
 * A frame begins after a silence, ends at one, and has a good CRC. Emulators and USB adapters also
 * put silences inside frames, so bytes that make no frame are kept, in case the rest is to come.
 */
#ifndef FRAMER_H
#define FRAMER_H

#include "protocol.h"

#include <stdbool.h>

/** It is ready when zeroed. */
typedef struct framer {
    uint8_t bytes[MODBUS_MAX_FRAME]; /* the latest */
    bool follows_silence[MODBUS_MAX_FRAME];
    size_t count;
    bool in_burst, is_split;
} framer;

void framer_add(framer *f, uint8_t byte);

/** Lets a frame begin with the next byte, as if a silence came before it. */
void framer_split(framer *f);

/**
 * Notes a silence. Returns the size of the frame that it ends, or 0 if it ends none. `*frame` is
 * valid until the next byte is added. Its bytes are kept too, until they are forgotten.
 */
size_t framer_end(framer *f, const uint8_t **frame);

/** Drops the bytes that have been kept. */
void framer_forget(framer *f);

#endif
