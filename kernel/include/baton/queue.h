/* Message queues: fixed-size messages, copied in and out, first in first out. */
#ifndef BATON_QUEUE_H
#define BATON_QUEUE_H

#include <baton/internal/types.h>
#include <baton/time.h>

BATON_BEGIN_DECLS

typedef struct baton_queue baton_queue;

/** Defines the queue `name`, with room for `capacity` messages of `type`. Use it at file scope. */
#define BATON_QUEUE_DEFINE(name, type, capacity)                                                   \
    baton_queue name;                                                                              \
    static __typeof__(type) baton_messages_##name[capacity];                                       \
    BATON_SET_UP(name, baton_queue_init(&(name), baton_messages_##name, sizeof(type), capacity))

/** `storage` holds `capacity` messages of `message_size` bytes. Neither number may be 0. */
void baton_queue_init(baton_queue *queue, void *storage, size_t message_size, size_t capacity);

/**
 * Copies a message in, waiting until `deadline` for room. Nothing is ever overwritten.
 *
 * May block; handlers may use BATON_NO_WAIT. Returns BATON_CLOSED once the queue is closed. On any
 * status but BATON_OK the message was not sent.
 */
baton_status baton_queue_send(baton_queue *queue, const void *message, baton_deadline deadline);

/**
 * Copies the oldest message out, waiting until `deadline` for one.
 *
 * Tasks only; may block. Returns BATON_CLOSED once the queue is closed and empty. On any status but
 * BATON_OK `message` is untouched.
 */
baton_status baton_queue_receive(baton_queue *queue, void *message, baton_deadline deadline);

/** Refuses further messages; those inside can still be received. Tasks only; never switches. */
void baton_queue_close(baton_queue *queue);

/** The messages that it holds. Callable anywhere. */
size_t baton_queue_count(const baton_queue *queue);

BATON_END_DECLS

#include <baton/internal/queue_fast.h>

#endif
