/* Internal: the inline parts of queue.h. */
#ifndef BATON_INTERNAL_QUEUE_FAST_H
#define BATON_INTERNAL_QUEUE_FAST_H

#include <baton/internal/wait.h>

BATON_BEGIN_DECLS

extern const baton_wait_kind baton_receive_kind;

/*
 * Takes the message that the caller has seen there, and wakes nobody. If there is attention it does
 * nothing and returns BATON_WOULD_BLOCK, since a handler may have taken that message.
 */
baton_status baton_queue_get(struct baton_queue *queue, void *message);

#ifdef BATON_FAST

BATON_FAST baton_status baton_queue_receive(struct baton_queue *queue, void *message,
                                            baton_deadline deadline)
{
    if (!queue->count) {
        if (BATON_LIKELY(queue->capacity))
            return baton_wait_after_attempt(&queue->receivers, &baton_receive_kind, message,
                                            deadline);
    } else if (BATON_LIKELY(!queue->senders.first && baton_queue_get(queue, message) == BATON_OK)) {
        return BATON_OK;
    }
    return baton_wait(&queue->receivers, &baton_receive_kind, message, deadline);
}

#endif

BATON_END_DECLS

#endif
