/* Pools of fixed-size blocks, allocated and freed in constant time. */
#ifndef BATON_POOL_H
#define BATON_POOL_H

#include <baton/internal/types.h>
#include <baton/time.h>

BATON_BEGIN_DECLS

typedef struct baton_pool baton_pool;

/**
 * The bytes of storage for `count` blocks of `size` bytes, each aligned to `align`. A block has a
 * word before it, by which a double or stray free is caught.
 */
#define BATON_POOL_STORAGE_SIZE(size, align, count)                                                \
    (BATON_POOL_STRIDE(size, align) * (count) + BATON_POOL_ALIGN(align))

/** Defines the pool `name`, with `count` blocks of `type`. Use it at file scope. */
#define BATON_POOL_DEFINE(name, type, count)                                                       \
    baton_pool name;                                                                               \
    static unsigned char                                                                           \
        baton_blocks_##name[BATON_POOL_STORAGE_SIZE(sizeof(type), __alignof__(type), count)];      \
    BATON_SET_UP(name, baton_pool_init(&(name), baton_blocks_##name, sizeof(type),                 \
                                       __alignof__(type), count))

/** `storage`, of any alignment, holds BATON_POOL_STORAGE_SIZE() bytes. `align` is a power of 2. */
void baton_pool_init(baton_pool *pool, void *storage, size_t size, size_t align, size_t count);

/**
 * Stores a free block in `block`, waiting until `deadline` for one.
 *
 * May block; handlers may use BATON_NO_WAIT. On any status but BATON_OK `block` is untouched.
 */
baton_status baton_pool_alloc(baton_pool *pool, void **block, baton_deadline deadline);

/** Returns a block to its pool, or to the first waiter. Callable anywhere; never switches. */
void baton_pool_free(baton_pool *pool, void *block);

BATON_END_DECLS

#include <baton/internal/pool_fast.h>

#endif
