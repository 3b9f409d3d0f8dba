/* Byte streams: a ring buffer between any number of tasks and handlers. */
#ifndef BATON_STREAM_H
#define BATON_STREAM_H

#include <baton/internal/types.h>
#include <baton/time.h>

BATON_BEGIN_DECLS

typedef struct baton_stream baton_stream;

/** Defines the stream `name`, with room for `capacity` bytes. Use it at file scope. */
#define BATON_STREAM_DEFINE(name, capacity)                                                        \
    baton_stream name;                                                                             \
    static unsigned char baton_bytes_##name[capacity];                                             \
    BATON_SET_UP(name, baton_stream_init(&(name), baton_bytes_##name, capacity))

/** `storage` holds `capacity` bytes, which must not be 0. */
void baton_stream_init(baton_stream *stream, void *storage, size_t capacity);

/**
 * Writes all `size` bytes in one piece, or none, waiting until `deadline` for room.
 *
 * May block; handlers may use BATON_NO_WAIT. Returns BATON_FULL if `size` exceeds the capacity.
 * Neither that nor a write or a read of 0 bytes waits for its turn.
 */
baton_status baton_stream_write(baton_stream *stream, const void *data, size_t size,
                                baton_deadline deadline);

/**
 * Reads what is there, up to `size` bytes, waiting until `deadline` for the first. Stores the
 * number read, which is 0 on any status but BATON_OK, unless `count` is NULL.
 *
 * May block; handlers may use BATON_NO_WAIT.
 */
baton_status baton_stream_read(baton_stream *stream, void *buffer, size_t size, size_t *count,
                               baton_deadline deadline);

/**
 * The same, but it waits until `least` bytes are there, and takes none before. `least` must not
 * exceed `size`, and 0 counts as 1. Returns BATON_FULL at once if it exceeds the capacity.
 *
 * A write waits for room for all its bytes, so leave room for the largest beside `least` - 1.
 */
baton_status baton_stream_read_at_least(baton_stream *stream, void *buffer, size_t size,
                                        size_t least, size_t *count, baton_deadline deadline);

/** The bytes that can be read, and the bytes that can be written. Callable anywhere. */
size_t baton_stream_count(const baton_stream *stream);
size_t baton_stream_room(const baton_stream *stream);

BATON_END_DECLS

#endif
