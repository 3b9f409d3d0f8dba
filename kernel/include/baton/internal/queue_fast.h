/* Internal: the inline parts of queue.h. */
#ifndef BATON_INTERNAL_QUEUE_FAST_H
#define BATON_INTERNAL_QUEUE_FAST_H

#include <baton/internal/wait.h>

BATON_BEGIN_DECLS

extern const baton_wait_kind baton_send_kind, baton_receive_kind;

/* Each does the operation if it can be done at once and there is no attention. */
bool baton_queue_send_quickly(struct baton_queue *queue, const void *message);
bool baton_queue_receive_quickly(struct baton_queue *queue, void *message);

#ifdef BATON_FAST

BATON_FAST baton_status baton_queue_send(struct baton_queue *queue, const void *message,
                                         baton_deadline deadline)
{
    if (BATON_SHORT_CUTS && BATON_LIKELY(baton_queue_send_quickly(queue, message)))
        return BATON_OK;
    return baton_wait(&queue->senders, &baton_send_kind, (void *)message, deadline);
}

BATON_FAST baton_status baton_queue_receive(struct baton_queue *queue, void *message,
                                            baton_deadline deadline)
{
    if (BATON_SHORT_CUTS && BATON_LIKELY(baton_queue_receive_quickly(queue, message)))
        return BATON_OK;
    if (BATON_SHORT_CUTS && !queue->count && queue->capacity)
        return baton_wait_after_attempt(&queue->receivers, &baton_receive_kind, message, deadline);
    return baton_wait(&queue->receivers, &baton_receive_kind, message, deadline);
}

#endif

BATON_END_DECLS

#endif
