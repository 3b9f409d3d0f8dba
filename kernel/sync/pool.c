/* Block pools. Handlers share the free list, so it changes only under the mask. */

#include <baton/pool.h>

#include "primitive.h"

static baton_status attempt_alloc(baton_waitlist *list, void *request, baton_task *task)
{
    baton_pool *pool = (baton_pool *)list;

    REQUIRE_INTACT(!list->next_pending || list->kind == &baton_pool_kind, "pool", pool);

    baton_irq_state state = baton_port_mask();
    void *block = pool->free ? baton_pool_pop(pool) : NULL;

    (void)task;
    baton_port_unmask(state);
    REQUIRE(pool->has_storage, "used a pool that has no storage");
    if (!block)
        return BATON_WOULD_BLOCK;
    *(void **)request = block;
    return BATON_OK;
}

const baton_wait_kind baton_pool_kind = {attempt_alloc, baton_serve_in_order, .name = "pool"};

BATON_BRACKETED(baton_pool_init);
void baton_pool_init(baton_pool *pool, void *storage, size_t size, size_t align, size_t count)
{
    REQUIRE(storage && size && count, "gave a pool no room");
    REQUIRE(align && !(align & (align - 1)), "gave a pool an alignment that is not a power of 2");
    REQUIRE_OBJECT(size <= PTRDIFF_MAX && align <= PTRDIFF_MAX / 2 &&
                       baton_is_memory(storage, count, BATON_POOL_STRIDE(size, align)),
                   "gave storage that ends outside memory to pool", pool);
    baton_check_list_is_unused(&pool->waiters, &baton_pool_kind);

    /* The first block has room for its header before it. */
    size_t padding = -((uintptr_t)storage + sizeof(baton_block_header)) % BATON_POOL_ALIGN(align);
    unsigned char *first = (unsigned char *)storage + padding;

    *pool = (baton_pool){.has_storage = true};
    while (count--) {
        baton_block_header *header = (void *)(first + count * BATON_POOL_STRIDE(size, align));

        header->next_free = pool->free;
        pool->free = header + 1;
    }
}

BATON_BRACKETED(baton_pool_tell_waiters);
void baton_pool_tell_waiters(baton_pool *pool, baton_irq_state state)
{
    baton_port_unmask(state);
    baton_notify(&pool->waiters);
}

void baton_pool_refuse_block(void)
{
    REFUSE("freed a block twice, or to the wrong pool", NULL);
}

baton_case baton_case_pool_alloc(baton_pool *pool, void **block)
{
    return baton_make_case(&pool->waiters, &baton_pool_kind, block);
}
