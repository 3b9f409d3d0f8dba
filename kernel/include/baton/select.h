/* Select: waiting for the first of several operations. */
#ifndef BATON_SELECT_H
#define BATON_SELECT_H

#include <baton/cond.h>
#include <baton/flags.h>
#include <baton/group.h>
#include <baton/pool.h>
#include <baton/queue.h>
#include <baton/sem.h>
#include <baton/stream.h>
#include <baton/work.h>

BATON_BEGIN_DECLS

/** One operation of a select. It can be used again, by one task at a time. */
typedef struct baton_case baton_case;

/** Each makes a case of the call that it is named after, with the same arguments. */
baton_case baton_case_sem_take(baton_sem *sem);
baton_case baton_case_mutex_lock(baton_mutex *mutex);
baton_case baton_case_cond_wait(baton_cond *cond);
baton_case baton_case_flags_wait(baton_flags *flags, uint32_t bits, unsigned mode,
                                 uint32_t *matched);
baton_case baton_case_queue_send(baton_queue *queue, const void *message);
baton_case baton_case_queue_send_to_front(baton_queue *queue, const void *message);
baton_case baton_case_queue_receive(baton_queue *queue, void *message);
baton_case baton_case_queue_peek(baton_queue *queue, void *message);
baton_case baton_case_stream_write(baton_stream *stream, const void *data, size_t size);
baton_case baton_case_stream_read(baton_stream *stream, void *buffer, size_t size, size_t *count);
baton_case baton_case_stream_read_at_least(baton_stream *stream, void *buffer, size_t size,
                                           size_t least, size_t *count);
baton_case baton_case_pool_alloc(baton_pool *pool, void **block);
baton_case baton_case_task_join(baton_task *task, int *result);
baton_case baton_case_group_wait(baton_group *group, int *result);
baton_case baton_case_work_wait(baton_work *work);

/**
 * Completes exactly one of `count` cases, waiting until `deadline` if none can be. Of several that
 * are possible at once, the earliest in the array wins.
 *
 * Tasks only; may block. Returns the winner's status, which may be BATON_CLOSED or BATON_FULL.
 * Stores its index, or `count` if there is no winner, unless `chosen` is NULL.
 */
baton_status baton_select(baton_case *cases, size_t count, size_t *chosen, baton_deadline deadline);

BATON_END_DECLS

#endif
