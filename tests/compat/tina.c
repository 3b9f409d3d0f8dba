#define TINA_IMPLEMENTATION
#define TINA_NO_CRT
#define TINA_WARN_STACK_SIZE 0
#include <tina.h>

#include "test.h"

#include <stdlib.h>

static char buffers[2][TEST_STACK];

static void *add_user_data(tina *coro, void *value)
{
    value = tina_yield(coro, (char *)value + as_int(coro->user_data));
    return (char *)value + as_int(coro->user_data);
}

static void run_to_the_end(tina *coro)
{
    EXPECT(coro->body == add_user_data && coro->name && !coro->completed);
    EXPECT_EQ(as_int(tina_resume(coro, as_pointer(1))), 11);
    EXPECT(!coro->completed);
    coro->user_data = as_pointer(20);
    EXPECT_EQ(as_int(tina_resume(coro, as_pointer(2))), 22);
    EXPECT(coro->completed);
}

TEST(a_buffer_of_any_alignment_can_be_used_again_and_again)
{
    for (size_t offset = 0; offset <= _TINA_MAX_ALIGN; offset++) {
        char *buffer = buffers[0] + offset;
        size_t size = sizeof *buffers - 2 * offset;
        tina *coro = tina_init(buffer, size, add_user_data, as_pointer(10));

        EXPECT(coro->buffer == buffer && coro->size == size);
        EXPECT((char *)coro >= buffer && (char *)(coro + 1) <= buffer + size);
        run_to_the_end(coro);
    }
}

TEST(with_no_buffer_it_allocates_one_for_the_user_to_free)
{
    tina *coro = tina_init(NULL, TEST_STACK, add_user_data, as_pointer(10));

    run_to_the_end(coro);
    free(coro->buffer);
}

static void *resume_inner(tina *coro, void *value)
{
    EXPECT_TEXT(baton_coro_name(baton_coro_self()), "outer");
    return (char *)tina_resume(coro->user_data, value) + 100;
}

TEST(resumes_nest_and_names_reach_the_kernel)
{
    tina *inner = tina_init(buffers[0], sizeof *buffers, add_user_data, as_pointer(10));
    tina *outer = tina_init(buffers[1], sizeof *buffers, resume_inner, inner);

    outer->name = "outer";
    EXPECT_EQ(as_int(tina_resume(outer, as_pointer(1))), 111);
    _TINA_ASSERT(outer->completed && !inner->completed, "only the outer one has returned");
}

static void *swap_on(tina *coro, void *value)
{
    for (;;)
        value = tina_swap(coro, coro->user_data, (char *)value + 1);
    return NULL;
}

TEST(swaps_start_from_and_return_to_a_copy_of_tina_empty)
{
    tina here = TINA_EMPTY;
    tina *b = tina_init(buffers[0], sizeof *buffers, swap_on, &here);
    tina *a = tina_init(buffers[1], sizeof *buffers, swap_on, b);

    EXPECT(here.name);
    EXPECT_EQ(as_int(tina_swap(&here, a, as_pointer(1))), 3);
    EXPECT_EQ(as_int(tina_swap(&here, b, as_pointer(7))), 8);
}
