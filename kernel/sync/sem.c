/* Semaphores. Handlers share the count, so it changes only under the mask. */

#include <baton/sem.h>

#include "primitive.h"

BATON_HOT baton_status attempt_take(baton_waitlist *list, void *unused, baton_task *taker)
{
    baton_sem *sem = (baton_sem *)list;
    baton_irq_state state = baton_port_mask();
    unsigned count = sem->count;

    (void)unused, (void)taker;
    if (count)
        sem->count = count - 1;
    baton_port_unmask(state);
    return count ? BATON_OK : BATON_WOULD_BLOCK;
}

/* A lone waiter, which is what a handler usually has, needs no loop and so no frame. */
static void settle(baton_waitlist *list)
{
    baton_waiter *first = list->first;

    if (BATON_UNLIKELY(!first))
        return;
    if (BATON_UNLIKELY(first->link.next != first))
        baton_serve_in_order(list);
    else if (BATON_LIKELY(attempt_take(list, NULL, NULL) == BATON_OK))
        baton_wake(list, first);
}

const baton_wait_kind baton_sem_kind = {attempt_take, settle, .name = "semaphore"};

BATON_BRACKETED(baton_sem_init);
void baton_sem_init(baton_sem *sem, unsigned permits, unsigned limit)
{
    REQUIRE(limit && permits <= limit, "gave a semaphore a limit of 0, or more permits than that");
    baton_check_list_is_unused(&sem->waiters, &baton_sem_kind);
    *sem = (baton_sem){.count = permits, .ceiling = limit + 1};
}

static BATON_NOINLINE baton_status give_between_deliveries(baton_sem *sem)
{
    baton_check_list(&sem->waiters, &baton_sem_kind);
    if (baton_current)
        baton_deliver();

    baton_irq_state state = baton_port_mask();
    bool given = baton_sem_add_permit(sem);

    baton_port_unmask(state);
    baton_notify(&sem->waiters);
    return given ? BATON_OK : BATON_FULL;
}

BATON_BRACKETED(baton_sem_give_to_waiter);
baton_status baton_sem_give_to_waiter(baton_sem *sem, baton_waiter *first, baton_irq_state state)
{
    /* With news, a handler's permit may be due to the first waiter, or this may be a handler. */
    if (!baton_attention.for_.news && BATON_LIKELY(baton_is_plain_waiter(&sem->waiters, first))) {
        baton_port_unmask(state);
        return baton_wake(&sem->waiters, first);
    }
    if (BATON_LIKELY(!baton_current && !baton_last_pending && baton_sem_add_permit(sem))) {
        baton_pend_first(&sem->waiters);
        return BATON_OK; /* a handler stays masked */
    }
    baton_port_unmask(state);
    return give_between_deliveries(sem);
}

unsigned baton_sem_count(const baton_sem *sem)
{
    return BATON_READ_ONCE(sem->count);
}

baton_case baton_case_sem_take(baton_sem *sem)
{
    return baton_make_case(&sem->waiters, &baton_sem_kind, NULL);
}
