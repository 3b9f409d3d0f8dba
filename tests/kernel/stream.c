/* What is particular to streams. */

#include "test.h"

#include <string.h>

BATON_STREAM_DEFINE(stream, 8);

static int write_text(void *text)
{
    return baton_stream_write(&stream, text, strlen(text), BATON_FOREVER);
}

static const char *read_text(size_t size)
{
    static char text[16];
    size_t count = 99;

    baton_stream_read(&stream, text, size, &count, baton_after_ms(1));
    text[count] = '\0';
    return text;
}

TEST(a_stream_takes_a_write_whole_and_gives_what_it_has)
{
    EXPECT_OK(write_text("abcde"));
    EXPECT_EQ(baton_stream_write(&stream, "wxyz", 4, BATON_NO_WAIT), BATON_WOULD_BLOCK);
    EXPECT_EQ(write_text("123456789"), BATON_FULL);
    EXPECT_TEXT(read_text(3), "abc");
    EXPECT_OK(write_text("fghijk"));
    EXPECT(baton_stream_count(&stream) == 8 && baton_stream_room(&stream) == 0);
    EXPECT_OK(write_text(""));
    EXPECT_TEXT(read_text(0), "");
    EXPECT_TEXT(read_text(15), "defghijk");
    EXPECT_TEXT(read_text(15), "");
}

TEST(a_small_write_waits_behind_a_large_one_until_that_gives_up)
{
    write_text("abcd");

    baton_task *large = spawn(write_text, "LARGE", HIGH), *small = spawn(write_text, "s", HIGH);

    baton_yield();
    EXPECT_EQ(baton_stream_count(&stream), 4);
    baton_task_cancel(large);
    EXPECT_OK(join(small));
    EXPECT_TEXT(read_text(8), "abcds");
}

static int read_into(void *buffer)
{
    return baton_stream_read(&stream, buffer, 4, NULL, BATON_FOREVER);
}

TEST(a_cancelled_read_never_touches_its_buffer_and_loses_no_byte)
{
    char buffer[] = "----";
    baton_task *reader = spawn(read_into, buffer, HIGH);

    baton_yield();
    baton_task_cancel(reader);
    write_text("data");
    EXPECT_EQ(join(reader), BATON_CANCELLED);
    EXPECT_TEXT(buffer, "----");
    EXPECT_TEXT(read_text(8), "data");
}
