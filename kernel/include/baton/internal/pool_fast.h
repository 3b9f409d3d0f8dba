/* Internal: the inline parts of pool.h. */
#ifndef BATON_INTERNAL_POOL_FAST_H
#define BATON_INTERNAL_POOL_FAST_H

#include <baton/internal/wait.h>

BATON_BEGIN_DECLS

#define BATON_POOL_ALIGN(align) ((align) > sizeof(void *) ? (align) : sizeof(void *))
#define BATON_POOL_STRIDE(size, align)                                                             \
    ((sizeof(baton_block_header) + (size) + BATON_POOL_ALIGN(align) - 1) & -BATON_POOL_ALIGN(align))

extern const baton_wait_kind baton_pool_kind;

BATON_NORETURN void baton_pool_refuse_block(void);

/* Called masked, so that no other task can come between the free and this. Restores `state`. */
void baton_pool_tell_waiters(struct baton_pool *pool, baton_irq_state state);

/* Called masked, when the pool has a free block. */
BATON_ALWAYS_INLINE void *baton_pool_pop(struct baton_pool *pool)
{
    baton_block_header *block = (baton_block_header *)pool->free;

    pool->free = block[-1].next_free;
    block[-1].owner = pool;
    return block;
}

#ifdef BATON_FAST

BATON_FAST baton_status baton_pool_alloc(struct baton_pool *pool, void **block,
                                         baton_deadline deadline)
{
    baton_irq_state state = baton_port_mask();

    /* With no attention no list is pending, so one that seems to be is stray bytes. */
    if (BATON_LIKELY(pool->free && !baton_attention.any &&
                     !(BATON_CHECKS && pool->waiters.next_pending))) {
        *block = baton_pool_pop(pool);
        baton_port_unmask(state);
        return BATON_OK;
    }
    baton_port_unmask(state);
    return baton_wait(&pool->waiters, &baton_pool_kind, block, deadline);
}

BATON_FAST void baton_pool_free(struct baton_pool *pool, void *block)
{
    if (BATON_CHECKS && BATON_UNLIKELY(!block || ((baton_block_header *)block)[-1].owner != pool))
        baton_pool_refuse_block();

    baton_block_header *header = (baton_block_header *)block - 1;
    baton_irq_state state = baton_port_mask();

    header->next_free = pool->free;
    pool->free = block;
    if (BATON_UNLIKELY(pool->waiters.first))
        baton_pool_tell_waiters(pool, state);
    baton_port_unmask(state);
}

#endif

BATON_END_DECLS

#endif
