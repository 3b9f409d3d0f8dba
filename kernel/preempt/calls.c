/*
 * A bracket for each call that other tasks must not break into: see BATON_BRACKETED. The rest read
 * one word, work under a mask, or are made of these. Inline fast paths find attention in a section,
 * and so come here too.
 */

#include "../service/console.h"
#include "section.h"

#include <baton/baton.h>

#include <threads.h>

const char baton_brackets;

#define BARE(name) extern __typeof__(name) name##_bare BATON_LINKED_AS(#name ".bare")

#define BRACKET(type, name, parameters, arguments)                                                 \
    BARE(name);                                                                                    \
    type name parameters                                                                           \
    {                                                                                              \
        if (!baton_is_preemptible)                                                                 \
            return name##_bare arguments;                                                          \
        baton_leave_section();                                                                     \
                                                                                                   \
        type returned = name##_bare arguments;                                                     \
                                                                                                   \
        baton_enter_section();                                                                     \
        return returned;                                                                           \
    }

#define BRACKET_VOID(name, parameters, arguments)                                                  \
    BARE(name);                                                                                    \
    void name parameters                                                                           \
    {                                                                                              \
        if (!baton_is_preemptible) {                                                               \
            name##_bare arguments;                                                                 \
            return;                                                                                \
        }                                                                                          \
        baton_leave_section();                                                                     \
        name##_bare arguments;                                                                     \
        baton_enter_section();                                                                     \
    }

BARE(baton_task_exit) BATON_NORETURN;
void baton_task_exit(int result)
{
    baton_end_all_sections();
    baton_task_exit_bare(result);
}

/* A yield is two calls and an inline switch. In a section the first does it all. */
BARE(baton_yield_deliver);
BARE(baton_yield_pick);

void baton_yield_deliver(void)
{
    if (!baton_is_preemptible) {
        baton_yield_deliver_bare();
        return;
    }
    baton_leave_section();
    baton_yield_deliver_bare();
    baton_switch(baton_yield_pick_bare());
    baton_enter_section();
}

baton_task *baton_yield_pick(void)
{
    return baton_is_preemptible ? baton_current : baton_yield_pick_bare();
}

/* clang-format off */

/* ---- Tasks ---- */

BRACKET_VOID(baton_task_init, (baton_task *task, const char *name, void *stack, size_t stack_size),
    (task, name, stack, stack_size))
BRACKET_VOID(baton_task_spawn,
    (baton_task *task, baton_task_entry *entry, void *argument, int priority),
    (task, entry, argument, priority))
BRACKET(baton_task *, baton_task_spawn_on_heap,
    (const char *name, size_t stack_size, baton_task_entry *entry, void *argument, int priority),
    (name, stack_size, entry, argument, priority))
BRACKET(baton_status, baton_task_join, (baton_task *task, int *result, baton_deadline deadline),
    (task, result, deadline))
BRACKET_VOID(baton_task_detach, (baton_task *task), (task))
BRACKET(baton_task *, baton_task_at, (size_t index), (index))
BRACKET_VOID(baton_task_describe, (const baton_task *task, char *buffer, size_t size),
    (task, buffer, size))
BRACKET(baton_task_phase, baton_task_state, (const baton_task *task), (task))
BRACKET(baton_status, baton_task_suspend, (baton_task *task), (task))
BRACKET(bool, baton_task_resume, (baton_task *task), (task))
BRACKET_VOID(baton_task_cancel, (baton_task *task), (task))
BRACKET_VOID(baton_shield_begin, (void), ())
BRACKET_VOID(baton_shield_end, (void), ())
BRACKET_VOID(baton_task_set_priority, (baton_task *task, int priority), (task, priority))
BRACKET(baton_status, baton_checkpoint_slowly, (void), ())
BRACKET(baton_status, baton_sleep_until, (baton_deadline deadline), (deadline))
BRACKET_VOID(baton_coro_init, (baton_coro *coro, const char *name, void *stack, size_t stack_size),
    (coro, name, stack, stack_size))
BRACKET_VOID(baton_irq_disable, (unsigned source), (source))
BRACKET_VOID(baton_critical_end, (void), ())

/* ---- Objects ---- */

BRACKET(baton_status, baton_wait,
    (baton_waitlist *list, const baton_wait_kind *kind, void *request, baton_deadline deadline),
    (list, kind, request, deadline))
BRACKET(baton_status, baton_select,
    (baton_case *cases, size_t count, size_t *chosen, baton_deadline deadline),
    (cases, count, chosen, deadline))
BRACKET_VOID(baton_sem_init, (baton_sem *sem, unsigned permits, unsigned limit),
    (sem, permits, limit))
BRACKET(baton_status, baton_sem_give_to_waiter,
    (baton_sem *sem, baton_waiter *first, baton_irq_state state), (sem, first, state))
BRACKET(baton_status, baton_mutex_lock_slowly, (baton_mutex *mutex, baton_deadline deadline),
    (mutex, deadline))
BRACKET_VOID(baton_mutex_unlock_slowly, (baton_mutex *mutex), (mutex))
BRACKET(baton_status, baton_cond_wait,
    (baton_cond *cond, baton_mutex *mutex, baton_deadline deadline), (cond, mutex, deadline))
BRACKET_VOID(baton_cond_signal, (baton_cond *cond), (cond))
BRACKET_VOID(baton_cond_broadcast, (baton_cond *cond), (cond))
BRACKET(baton_status, baton_flags_wait,
    (baton_flags *flags, uint32_t bits, unsigned mode, uint32_t *matched, baton_deadline deadline),
    (flags, bits, mode, matched, deadline))
BRACKET_VOID(baton_flags_set, (baton_flags *flags, uint32_t bits), (flags, bits))
BRACKET_VOID(baton_flags_clear, (baton_flags *flags, uint32_t bits), (flags, bits))
BRACKET_VOID(baton_pool_init,
    (baton_pool *pool, void *storage, size_t size, size_t align, size_t count),
    (pool, storage, size, align, count))
BRACKET_VOID(baton_pool_tell_waiters, (baton_pool *pool, baton_irq_state state), (pool, state))
BRACKET_VOID(baton_group_spawn,
    (baton_group *group, baton_task *task, baton_task_entry *entry, void *argument, int priority),
    (group, task, entry, argument, priority))
BRACKET(baton_status, baton_group_wait, (baton_group *group, int *result, baton_deadline deadline),
    (group, result, deadline))
BRACKET_VOID(baton_group_cancel, (baton_group *group), (group))
BRACKET(int, baton_group_stop, (baton_group *group), (group))

/* ---- Queues and streams ---- */

BRACKET_VOID(baton_queue_init,
    (baton_queue *queue, void *storage, size_t message_size, size_t capacity),
    (queue, storage, message_size, capacity))
BRACKET(baton_status, baton_queue_send,
    (baton_queue *queue, const void *message, baton_deadline deadline), (queue, message, deadline))
BRACKET(baton_status, baton_queue_send_to_front,
    (baton_queue *queue, const void *message, baton_deadline deadline), (queue, message, deadline))
BRACKET(baton_status, baton_queue_peek,
    (baton_queue *queue, void *message, baton_deadline deadline), (queue, message, deadline))
BRACKET(baton_status, baton_queue_overwrite, (baton_queue *queue, const void *message),
    (queue, message))
BRACKET_VOID(baton_queue_close, (baton_queue *queue), (queue))
BRACKET_VOID(baton_stream_init, (baton_stream *stream, void *storage, size_t capacity),
    (stream, storage, capacity))
BRACKET(baton_status, baton_stream_write,
    (baton_stream *stream, const void *data, size_t size, baton_deadline deadline),
    (stream, data, size, deadline))
BRACKET(baton_status, baton_stream_read,
    (baton_stream *stream, void *buffer, size_t size, size_t *count, baton_deadline deadline),
    (stream, buffer, size, count, deadline))
BRACKET(baton_status, baton_stream_read_at_least,
    (baton_stream *stream, void *buffer, size_t size, size_t least, size_t *count, baton_deadline
     deadline), (stream, buffer, size, least, count, deadline))
BRACKET(baton_case, baton_case_stream_write, (baton_stream *stream, const void *data, size_t size),
    (stream, data, size))
BRACKET(baton_case, baton_case_stream_read,
    (baton_stream *stream, void *buffer, size_t size, size_t *count), (stream, buffer, size, count))
BRACKET(baton_case, baton_case_stream_read_at_least,
    (baton_stream *stream, void *buffer, size_t size, size_t least, size_t *count),
    (stream, buffer, size, least, count))

/* ---- Work and timers ---- */

BRACKET(bool, baton_work_submit, (baton_work *work, baton_work_queue *queue), (work, queue))
BRACKET(bool, baton_work_cancel, (baton_work *work), (work))
BRACKET(baton_status, baton_work_wait, (baton_work *work, baton_deadline deadline),
    (work, deadline))
BRACKET(bool, baton_work_cancel_and_wait, (baton_work *work), (work))
BRACKET_VOID(baton_timer_start, (baton_timer *timer, baton_deadline deadline), (timer, deadline))
BRACKET_VOID(baton_timer_start_periodic, (baton_timer *timer, baton_ticker ticker), (timer, ticker))
BRACKET(bool, baton_timer_stop, (baton_timer *timer), (timer))
BRACKET(bool, baton_timer_stop_and_wait, (baton_timer *timer), (timer))

/* ---- Services ---- */

BRACKET(baton_status, baton_console_read,
    (void *destination, size_t size, size_t *done, baton_deadline deadline),
    (destination, size, done, deadline))
BRACKET_VOID(baton_console_write, (const void *data, size_t size), (data, size))
BRACKET(int, baton_console_get_text, (void), ())
BRACKET_VOID(baton_console_put_text, (char character), (character))
BRACKET_VOID(baton_console_release, (void), ())
BRACKET(baton_case, baton_case_console_read, (void *destination, size_t size, size_t *done),
    (destination, size, done))
BRACKET(baton_case, baton_case_console_find, (uint8_t byte), (byte))
BRACKET(bool, baton_watchdog_start_ms, (uint64_t timeout_ms), (timeout_ms))
BRACKET_VOID(baton_watchdog_supervise_ms, (uint64_t limit_ms), (limit_ms))
BRACKET_VOID(baton_budget_set_us, (uint64_t us), (us))
BRACKET(baton_stats, baton_task_stats, (const baton_task *task), (task))
BRACKET_VOID(baton_trace_dump, (void), ())
BRACKET_VOID(baton_trace_print_stats, (void), ())
#if BATON_TRACE
BRACKET_VOID(baton_trace_run, (baton_task *next), (next))
#endif
BRACKET(int, baton_shell_run,
    (baton_task *runner, const baton_shell_command *commands, size_t count),
    (runner, commands, count))

/* ---- C11 threads ---- */

BRACKET(int, thrd_create, (thrd_t *id, thrd_start_t function, void *argument),
    (id, function, argument))
BRACKET(int, thrd_join, (thrd_t id, int *result), (id, result))
BRACKET(int, thrd_detach, (thrd_t id), (id))
BRACKET(int, tss_create, (tss_t *key, tss_dtor_t destructor), (key, destructor))
BRACKET_VOID(tss_delete, (tss_t key), (key))
BRACKET(int, tss_set, (tss_t key, void *value), (key, value))
BRACKET(int, mtx_init, (mtx_t *mutex, int type), (mutex, type))
BRACKET_VOID(mtx_destroy, (mtx_t *mutex), (mutex))
BRACKET(int, cnd_init, (cnd_t *cond), (cond))
BRACKET_VOID(cnd_destroy, (cnd_t *cond), (cond))
