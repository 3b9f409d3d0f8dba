/*
 * Message queues. Handlers only send, so they share just the tail and the count. A sender reserves
 * its slot under the mask and fills it outside; no receiver can run in between.
 */

#include <baton/queue.h>

#include "primitive.h"

typedef uint32_t __attribute__((may_alias)) word;

BATON_HOT void copy_four_words(word *to, const word *from)
{
    word a = from[0], b = from[1], c = from[2], d = from[3];

    to[0] = a, to[1] = b, to[2] = c, to[3] = d;
}

/* picolibc's memcpy goes a byte at a time, and most messages are a few aligned words. */
BATON_HOT void copy(void *to, const void *from, size_t size)
{
    word *target = to;
    const word *source = from;
    uintptr_t misaligned = ((uintptr_t)to | (uintptr_t)from) % sizeof(word);

    if (BATON_LIKELY(!(misaligned | size % (4 * sizeof(word))))) {
        copy_four_words(target, source);
        while (BATON_UNLIKELY(size != 4 * sizeof(word))) {
            size -= 4 * sizeof(word);
            copy_four_words(target + size / sizeof(word), source + size / sizeof(word));
        }
    } else if (!(misaligned | size % sizeof(word))) {
        /* Volatile, or the compiler would turn these loops back into memcpy. */
        for (; size; size -= sizeof(word))
            *(volatile word *)target++ = *source++;
    } else {
        while (size--)
            ((volatile unsigned char *)to)[size] = ((const unsigned char *)from)[size];
    }
}

BATON_HOT unsigned char *slot_after(const baton_queue *queue, unsigned char *slot)
{
    unsigned char *first = queue->first;

    return slot == queue->last ? first : slot + queue->message_size;
}

/* Returns false if there is no room. */
BATON_HOT bool reserve(baton_queue *queue, void **slot)
{
    baton_irq_state state = baton_port_mask();

    if (BATON_UNLIKELY(queue->count >= queue->capacity)) {
        baton_port_unmask(state);
        return false;
    }
    queue->count++;
    *slot = queue->tail;
    queue->tail = slot_after(queue, queue->tail);
    baton_port_unmask(state);
    return true;
}

void baton_queue_get(baton_queue *queue, void *message)
{
    BATON_BARRIER();

    unsigned char *slot = queue->head;
    size_t size = queue->message_size;

    queue->head = slot_after(queue, slot);
    copy(message, slot, size);

    baton_irq_state state = baton_port_mask();

    queue->count--;
    baton_port_unmask(state);
}

static const baton_wait_kind send_kind;

static baton_status refusal(const baton_queue *queue)
{
    REQUIRE(queue->first, "used a queue that has no storage");
    return queue->capacity ? BATON_WOULD_BLOCK : BATON_CLOSED;
}

static baton_status attempt_send(baton_waitlist *list, void *message, baton_task *sender)
{
    baton_queue *queue = BATON_CONTAINER(list, baton_queue, senders);
    void *slot;

    (void)sender;
    baton_check_list(&queue->receivers, &baton_receive_kind);
    if (!reserve(queue, &slot))
        return refusal(queue);
    copy(slot, message, queue->message_size);
    baton_pend_if_awaited(&queue->receivers);
    return BATON_OK;
}

static baton_status attempt_receive(baton_waitlist *list, void *message, baton_task *receiver)
{
    baton_queue *queue = BATON_CONTAINER(list, baton_queue, receivers);

    REQUIRE_OF(receiver, "made a tasks-only call:", "baton_queue_receive");
    baton_check_list(&queue->senders, &send_kind);
    if (!queue->count)
        return refusal(queue);
    baton_queue_get(queue, message);
    baton_pend_if_awaited(&queue->senders);
    return BATON_OK;
}

static const baton_wait_kind send_kind = {attempt_send, baton_serve_in_order, "queue",
                                          .for_room = true,
                                          .offset = offsetof(baton_queue, senders)};
const baton_wait_kind baton_receive_kind = {attempt_receive, baton_serve_in_order, .name = "queue"};

void baton_queue_init(baton_queue *queue, void *storage, size_t message_size, size_t capacity)
{
    unsigned char *start = storage;

    REQUIRE(storage && message_size && capacity, "gave a queue no room");
    REQUIRE_OBJECT(baton_is_memory(storage, capacity, message_size),
                   "gave storage that ends outside memory to queue", queue);
    baton_check_list_is_unused(&queue->receivers, &baton_receive_kind);
    baton_check_list_is_unused(&queue->senders, &send_kind);
    *queue = (baton_queue){.message_size = message_size, .capacity = capacity};
    queue->first = queue->head = queue->tail = start;
    queue->last = start + message_size * (capacity - 1);
}

BATON_FACT(deadline, baton_queue_send, 2);
BATON_KEPT_WHOLE baton_status baton_queue_send(baton_queue *queue, const void *message,
                                               baton_deadline deadline)
{
    /* With a receiver waiting and no attention, the queue is empty, and a message can bypass it. */
    baton_waiter *receiver = queue->receivers.first;
    void *slot;

    if (BATON_UNLIKELY(baton_attention.any ||
                       (receiver ? !baton_is_plain_waiter(&queue->receivers, receiver)
                                 : !reserve(queue, &slot))))
        return baton_wait(&queue->senders, &send_kind, (void *)message, deadline);
    if (receiver)
        slot = receiver->request;
    copy(slot, message, queue->message_size);
    return receiver ? baton_wake(&queue->receivers, receiver) : BATON_OK;
}

void baton_queue_close(baton_queue *queue)
{
    REQUIRE_TASK(__func__);
    baton_check_list(&queue->receivers, &baton_receive_kind);
    baton_check_list(&queue->senders, &send_kind);
    queue->capacity = 0;
    baton_pend_if_awaited(&queue->senders);
    baton_notify(&queue->receivers);
}

size_t baton_queue_count(const baton_queue *queue)
{
    return BATON_READ_ONCE(queue->count);
}

baton_case baton_case_queue_send(baton_queue *queue, const void *message)
{
    return baton_make_case(&queue->senders, &send_kind, (void *)message);
}

baton_case baton_case_queue_receive(baton_queue *queue, void *message)
{
    return baton_make_case(&queue->receivers, &baton_receive_kind, message);
}
