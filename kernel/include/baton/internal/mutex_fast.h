/* Internal: the inline parts of mutex.h. */
#ifndef BATON_INTERNAL_MUTEX_FAST_H
#define BATON_INTERNAL_MUTEX_FAST_H

#include <baton/internal/state.h>
#include <baton/time.h>

BATON_BEGIN_DECLS

baton_status baton_mutex_lock_slowly(struct baton_mutex *mutex, baton_deadline deadline);
void baton_mutex_unlock_slowly(struct baton_mutex *mutex);

BATON_ALWAYS_INLINE struct baton_task *baton_owner_of(const struct baton_mutex *mutex)
{
    return (struct baton_task *)(mutex->ownership & ~(uintptr_t)1);
}

BATON_ALWAYS_INLINE void baton_mutex_own(struct baton_mutex *mutex, struct baton_task *owner)
{
    mutex->ownership = (uintptr_t)owner;
    mutex->next_held = owner->held;
    owner->held = mutex;
}

#ifdef BATON_FAST

BATON_FAST baton_status baton_mutex_lock(struct baton_mutex *mutex, baton_deadline deadline)
{
    if (BATON_UNLIKELY(baton_attention.any || mutex->ownership))
        return baton_mutex_lock_slowly(mutex, deadline);
    baton_mutex_own(mutex, baton_current);
    return BATON_OK;
}

BATON_FAST void baton_mutex_unlock(struct baton_mutex *mutex)
{
    struct baton_task *self = baton_current;

    if (BATON_UNLIKELY(baton_attention.news_or_modes || mutex->ownership != (uintptr_t)self ||
                       self->held != mutex)) {
        baton_mutex_unlock_slowly(mutex);
        return;
    }
    self->held = mutex->next_held;
    mutex->ownership = 0;
}

#endif

BATON_END_DECLS

#endif
