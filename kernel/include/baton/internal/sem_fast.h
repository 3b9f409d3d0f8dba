/* Internal: the inline parts of sem.h. */
#ifndef BATON_INTERNAL_SEM_FAST_H
#define BATON_INTERNAL_SEM_FAST_H

#include <baton/internal/wait.h>

BATON_BEGIN_DECLS

extern const baton_wait_kind baton_sem_kind;

/* Called masked, and restores `state`. */
baton_status baton_sem_give_to_waiter(struct baton_sem *sem, baton_waiter *first,
                                      baton_irq_state state);

/* Called masked. */
BATON_ALWAYS_INLINE bool baton_sem_add_permit(struct baton_sem *sem)
{
    if (sem->count + 1 == sem->ceiling)
        return false;
    sem->count++;
    return true;
}

#ifdef BATON_FAST

BATON_FAST baton_status baton_sem_take(struct baton_sem *sem, baton_deadline deadline)
{
    /* With no attention, no permit is on its way to a waiter: any that is here is free. */
    baton_irq_state state = baton_port_mask();

    if (BATON_LIKELY(sem->count && !baton_attention.any)) {
        sem->count--;
        baton_port_unmask(state);
        return BATON_OK;
    }
    baton_port_unmask(state);
    return baton_wait_after_attempt(&sem->waiters, &baton_sem_kind, NULL, deadline);
}

BATON_FAST baton_status baton_sem_give(struct baton_sem *sem)
{
    /* Masked first, or in a preemptible section a waiter could come just after the test. */
    baton_irq_state state = baton_port_mask();

    if (sem->waiters.first)
        return baton_sem_give_to_waiter(sem, sem->waiters.first, state);
    if (BATON_UNLIKELY(!baton_sem_add_permit(sem))) {
        baton_port_unmask(state);
        return BATON_FULL;
    }
    baton_port_unmask(state);
    return BATON_OK;
}

#endif

BATON_END_DECLS

#endif
