/* The heap, whether it is picolibc's or Baton's. */

#include "test.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BLOCKS 24

/* Through these, the compiler can't assume what they return. */
static void *(*volatile allocate)(size_t) = malloc;
static void *(*volatile allocate_zeroed)(size_t, size_t) = calloc;
static void *(*volatile allocate_aligned)(size_t, size_t) = aligned_alloc;
static void *(*volatile resize)(void *, size_t) = realloc;

static struct block {
    unsigned char *bytes;
    size_t size;
} blocks[BLOCKS];

static size_t count_other_than(unsigned char fill, const unsigned char *bytes, size_t size)
{
    size_t count = 0;

    while (size--)
        count += bytes[size] != fill;
    return count;
}

static void replace(struct block *b, unsigned char fill)
{
    size_t size = 1 + rand() % 200, align = _Alignof(max_align_t);
    int way = rand() % 4;

    EXPECT_EQ(count_other_than(fill, b->bytes, b->size), 0);
    if (way != 0)
        free(b->bytes);
    if (way == 0) {
        b->bytes = resize(b->bytes, size);
        EXPECT_EQ(count_other_than(fill, b->bytes, size < b->size ? size : b->size), 0);
    } else if (way == 1) {
        b->bytes = allocate_zeroed(size, 1);
        EXPECT_EQ(count_other_than(0, b->bytes, size), 0);
    } else if (way == 2) {
        align <<= rand() % 5;
        size = (size + align - 1) & -align;
        b->bytes = allocate_aligned(align, size);
    } else {
        b->bytes = allocate(size);
    }
    EXPECT(b->bytes && malloc_usable_size(b->bytes) >= size);
    EXPECT_EQ((uintptr_t)b->bytes % align, 0);
    memset(b->bytes, fill, b->size = size);
}

TEST(blocks_are_aligned_keep_their_contents_and_all_come_back)
{
    size_t used = mallinfo().uordblks;

    for (int round = 0; round < 3000; round++) {
        int index = rand() % BLOCKS;

        replace(&blocks[index], 1 + index);
    }
    for (int index = 0; index < BLOCKS; index++)
        free(blocks[index].bytes);
    EXPECT_EQ(mallinfo().uordblks, used);
    EXPECT_RANGE(mallinfo().arena, 0, 16384);
    EXPECT_RANGE(mallinfo().ordblks, 1, 2);
}

TEST(a_block_at_the_end_grows_where_it_is)
{
    void *block = allocate(20000), *grown = resize(block, 40000);

    EXPECT(block && grown == block);
    free(grown);
}

TEST(a_block_is_aligned_after_firmware_has_moved_the_end_of_the_heap)
{
    sbrk(5);

    void *block = allocate(100000);

    EXPECT(block && (uintptr_t)block % _Alignof(max_align_t) == 0);
    free(block);
}

TEST(an_impossible_size_is_refused_and_the_block_is_kept)
{
    char *block = allocate(1);

    *block = 'k';
    for (size_t size = SIZE_MAX; size > (size_t)1 << 28; size = size / 2 + 1) {
        errno = 0;
        EXPECT(!allocate(size) && errno == ENOMEM);
        EXPECT(!allocate_zeroed(size, 8) && !resize(block, size));
    }
    EXPECT_EQ(*block, 'k');
    free(block);
}
