/* What is particular to pools. */

#include "test.h"

#include <string.h>

typedef struct wide {
    _Alignas(32) char bytes[5];
} wide;

BATON_POOL_DEFINE(pool, wide, 3);

static void exhaust_and_refill_pool(void *unused)
{
    void *blocks[4] = {0};

    (void)unused;
    for (int i = 0; i < 3; i++) {
        EXPECT_OK(baton_pool_alloc(&pool, &blocks[i], BATON_NO_WAIT));
        EXPECT_EQ((uintptr_t)blocks[i] % _Alignof(wide), 0);
        memset(blocks[i], i, sizeof(wide));
    }
    EXPECT_EQ(baton_pool_alloc(&pool, &blocks[3], BATON_NO_WAIT), BATON_WOULD_BLOCK);
    for (int i = 0; i < 3; i++) {
        unsigned char *block = blocks[i];

        EXPECT(block[0] == i && block[sizeof(wide) - 1] == i);
        EXPECT(block >= baton_blocks_pool);
        EXPECT(block + sizeof(wide) <= baton_blocks_pool + sizeof baton_blocks_pool);
        baton_pool_free(&pool, block);
    }
}

TEST(a_pool_gives_separate_aligned_blocks_to_tasks_and_handlers)
{
    exhaust_and_refill_pool(NULL);
    in_handler(exhaust_and_refill_pool, NULL);
}
