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
 * Copies a message in, waiting until `deadline` for room. It overwrites nothing.
 *
 * May block; handlers may use BATON_NO_WAIT. Returns BATON_CLOSED once the queue is closed. On any
 * status but BATON_OK the message was not sent.
 */
baton_status baton_queue_send(baton_queue *queue, const void *message, baton_deadline deadline);

/** The same, but the message goes before all that are inside. It waits in line with other sends. */
baton_status baton_queue_send_to_front(baton_queue *queue, const void *message,
                                       baton_deadline deadline);

/**
 * Copies a message in at the back, and if there is no room first drops the one at the front. With a
 * capacity of 1, that makes a mailbox for the latest value. Waiting senders go on waiting.
 *
 * Callable anywhere; never switches. Returns BATON_OK, or BATON_CLOSED with nothing changed.
 */
baton_status baton_queue_overwrite(baton_queue *queue, const void *message);

/**
 * Takes out the message at the front, waiting until `deadline` for one.
 *
 * May block; handlers may use BATON_NO_WAIT. Returns BATON_CLOSED once the queue is closed and
 * empty. On any status but BATON_OK `message` is untouched.
 */
baton_status baton_queue_receive(baton_queue *queue, void *message, baton_deadline deadline);

/**
 * The same, but the message also stays in the queue. A peek waits in line with receives, so it sees
 * no message that one ahead of it takes.
 */
baton_status baton_queue_peek(baton_queue *queue, void *message, baton_deadline deadline);

/** Refuses further messages; those inside can still be received. Tasks only; never switches. */
void baton_queue_close(baton_queue *queue);

/** The messages that it holds. Callable anywhere. */
size_t baton_queue_count(const baton_queue *queue);

BATON_END_DECLS

#include <baton/internal/queue_fast.h>

#endif
