/* Byte streams. Reading and writing mirror each other: see baton_stream_side. */

#include <baton/stream.h>

#include "primitive.h"

#include <string.h>

typedef struct claim {
    size_t position, size;
    bool outermost; /* no other copy on this side was interrupted for this one */
} claim;

/* Claims as many bytes as there are from `least` to `most`, or else none. */
static claim claim_bytes(const baton_stream *stream, baton_stream_side *side, size_t least,
                         size_t most)
{
    baton_irq_state state = baton_port_mask();
    claim bytes = {side->position, side->available < most ? side->available : most, !side->claimed};

    if (bytes.size < least)
        bytes.size = 0;
    side->available -= bytes.size;
    side->claimed += bytes.size;
    side->position += bytes.size;
    if (side->position >= stream->capacity)
        side->position -= stream->capacity;
    baton_port_unmask(state);
    return bytes;
}

static void publish(claim bytes, baton_stream_side *side, baton_stream_side *other)
{
    if (!bytes.outermost)
        return;

    baton_irq_state state = baton_port_mask();

    other->available += side->claimed;
    side->claimed = 0;
    baton_port_unmask(state);
    baton_pend_if_awaited(&other->waiters);
}

static size_t size_before_wrap(const baton_stream *stream, claim bytes)
{
    size_t to_end = stream->capacity - bytes.position;

    return bytes.size < to_end ? bytes.size : to_end;
}

static baton_status attempt_write(baton_waitlist *list, void *request, baton_task *task)
{
    baton_stream *stream = BATON_CONTAINER(list, baton_stream, writer.waiters);
    const baton_stream_request *write = request;
    claim bytes = claim_bytes(stream, &stream->writer, write->size, write->size);
    size_t first = size_before_wrap(stream, bytes);

    (void)task;
    if (!bytes.size)
        return BATON_WOULD_BLOCK;
    memcpy(stream->buffer + bytes.position, write->data, first);
    memcpy(stream->buffer, (char *)write->data + first, bytes.size - first);
    publish(bytes, &stream->writer, &stream->reader);
    return BATON_OK;
}

static baton_status attempt_read(baton_waitlist *list, void *request, baton_task *task)
{
    baton_stream *stream = BATON_CONTAINER(list, baton_stream, reader.waiters);
    const baton_stream_request *read = request;
    claim bytes = claim_bytes(stream, &stream->reader, read->least, read->size);
    size_t first = size_before_wrap(stream, bytes);

    (void)task;
    if (read->count)
        *read->count = bytes.size;
    if (!bytes.size)
        return BATON_WOULD_BLOCK;
    memcpy(read->data, stream->buffer + bytes.position, first);
    memcpy((char *)read->data + first, stream->buffer, bytes.size - first);
    publish(bytes, &stream->reader, &stream->writer);
    return BATON_OK;
}

static const baton_wait_kind write_kind = {
    attempt_write,    baton_serve_in_order, "stream",
    .for_room = true, .in_case = true,      .offset = offsetof(baton_stream, writer)};
static const baton_wait_kind read_kind = {attempt_read, baton_serve_in_order, "stream",
                                          .in_case = true};

BATON_BRACKETED(baton_stream_init);
void baton_stream_init(baton_stream *stream, void *storage, size_t capacity)
{
    REQUIRE(storage && capacity, "gave a stream no room");
    REQUIRE_OBJECT(baton_is_memory(storage, capacity, 1),
                   "gave storage that ends outside memory to stream", stream);
    baton_check_list_is_unused(&stream->reader.waiters, &read_kind);
    baton_check_list_is_unused(&stream->writer.waiters, &write_kind);
    *stream = (baton_stream){.writer.available = capacity, .buffer = storage, .capacity = capacity};
}

static baton_stream_request make_request(const baton_stream *stream, const void *data, size_t size,
                                         size_t *count)
{
    REQUIRE(stream->buffer, "used a stream that has no storage");
    REQUIRE_INTACT(stream->reader.position < stream->capacity &&
                       stream->writer.position < stream->capacity,
                   "stream", stream);
    baton_check_list(&stream->reader.waiters, &read_kind);
    baton_check_list(&stream->writer.waiters, &write_kind);
    if (count)
        *count = 0;
    return (baton_stream_request){(void *)data, size, count, 1};
}

BATON_FACT(deadline, baton_stream_write, 3);
BATON_BRACKETED(baton_stream_write);
BATON_KEPT_WHOLE baton_status baton_stream_write(baton_stream *stream, const void *data,
                                                 size_t size, baton_deadline deadline)
{
    baton_stream_request request = make_request(stream, data, size, NULL);

    if (!size || size > stream->capacity)
        return baton_wait_foregone(size ? BATON_FULL : BATON_OK, deadline);
    return baton_wait(&stream->writer.waiters, &write_kind, &request, deadline);
}

BATON_FACT(deadline, baton_stream_read, 4);
BATON_BRACKETED(baton_stream_read);
BATON_KEPT_WHOLE baton_status baton_stream_read(baton_stream *stream, void *buffer, size_t size,
                                                size_t *count, baton_deadline deadline)
{
    baton_stream_request request = make_request(stream, buffer, size, count);

    if (!size)
        return baton_wait_foregone(BATON_OK, deadline);
    return baton_wait(&stream->reader.waiters, &read_kind, &request, deadline);
}

static size_t checked_least(size_t least, size_t size)
{
    REQUIRE(least <= size, "waited for more bytes than its buffer holds");
    return least ? least : 1;
}

BATON_FACT(deadline, baton_stream_read_at_least, 5);
BATON_BRACKETED(baton_stream_read_at_least);
BATON_KEPT_WHOLE baton_status baton_stream_read_at_least(baton_stream *stream, void *buffer,
                                                         size_t size, size_t least, size_t *count,
                                                         baton_deadline deadline)
{
    baton_stream_request request = make_request(stream, buffer, size, count);

    request.least = checked_least(least, size);
    if (!size || least > stream->capacity)
        return baton_wait_foregone(size ? BATON_FULL : BATON_OK, deadline);
    return baton_wait(&stream->reader.waiters, &read_kind, &request, deadline);
}

BATON_BRACKETED(baton_case_stream_write);
baton_case baton_case_stream_write(baton_stream *stream, const void *data, size_t size)
{
    baton_case result = baton_make_case(&stream->writer.waiters, &write_kind, NULL);

    result.own.stream = make_request(stream, data, size, NULL);
    if (!size || size > stream->capacity)
        return baton_make_foregone_case(size ? BATON_FULL : BATON_OK);
    return result;
}

BATON_BRACKETED(baton_case_stream_read);
baton_case baton_case_stream_read(baton_stream *stream, void *buffer, size_t size, size_t *count)
{
    baton_case result = baton_make_case(&stream->reader.waiters, &read_kind, NULL);

    result.own.stream = make_request(stream, buffer, size, count);
    return size ? result : baton_make_foregone_case(BATON_OK);
}

BATON_BRACKETED(baton_case_stream_read_at_least);
baton_case baton_case_stream_read_at_least(baton_stream *stream, void *buffer, size_t size,
                                           size_t least, size_t *count)
{
    baton_case result = baton_case_stream_read(stream, buffer, size, count);

    result.own.stream.least = checked_least(least, size);
    return least > stream->capacity ? baton_make_foregone_case(BATON_FULL) : result;
}

size_t baton_stream_count(const baton_stream *stream)
{
    return BATON_READ_ONCE(stream->reader.available);
}

size_t baton_stream_room(const baton_stream *stream)
{
    return BATON_READ_ONCE(stream->writer.available);
}
