/* Internal: the inline parts of task.h. */
#ifndef BATON_INTERNAL_TASK_FAST_H
#define BATON_INTERNAL_TASK_FAST_H

#include <baton/internal/state.h>

BATON_BEGIN_DECLS

/* The slow paths, for when baton_attention is set. A yield has two, so that neither has a frame. */
void baton_yield_deliver(void);
struct baton_task *baton_yield_pick(void);
baton_status baton_checkpoint_slowly(void);

/* Turns the ring of which `first` is the first, and returns the new one. */
BATON_ALWAYS_INLINE struct baton_task *baton_go_behind_equals(struct baton_task *first)
{
    return first->level->first = first->ready.next;
}

#ifdef BATON_FAST

BATON_FAST void baton_yield(void)
{
    struct baton_task *next;

    if (BATON_UNLIKELY(baton_attention.any)) {
        baton_yield_deliver();
        next = baton_yield_pick();
    } else {
        next = baton_go_behind_equals(baton_current);
    }
    baton_switch_inline(next);
}

BATON_FAST baton_status baton_checkpoint(void)
{
    return BATON_UNLIKELY(baton_attention.any) ? baton_checkpoint_slowly() : BATON_OK;
}

#endif

BATON_END_DECLS

#endif
