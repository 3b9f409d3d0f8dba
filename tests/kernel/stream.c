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

TEST(a_write_of_nothing_or_of_too_much_does_not_queue_behind_a_waiting_writer)
{
    static const char *const texts[] = {"", "123456789"};
    baton_status expected[] = {BATON_OK, BATON_FULL};

    write_text("12345678");

    baton_task *writer = spawn(write_text, "w", HIGH);

    baton_yield();
    for (size_t i = 0; i < COUNT(texts); i++) {
        size_t size = strlen(texts[i]);
        baton_case write = baton_case_stream_write(&stream, texts[i], size);
        baton_deadline deadline = baton_after_ms(5);

        test_case = texts[i];
        EXPECT_EQ(baton_stream_write(&stream, texts[i], size, BATON_NO_WAIT), expected[i]);
        EXPECT_EQ(baton_stream_write(&stream, texts[i], size, deadline), expected[i]);
        EXPECT_EQ(baton_select(&write, 1, NULL, deadline), expected[i]);
        EXPECT(!baton_deadline_has_passed(deadline));
    }
    EXPECT_TEXT(read_text(8), "12345678");
    EXPECT_OK(join(writer));
    EXPECT_TEXT(read_text(8), "w");
}

TEST(a_read_of_nothing_does_not_queue_behind_a_waiting_reader)
{
    char buffer[] = "----", unused;
    size_t count = 99;
    baton_task *reader = spawn(read_into, buffer, HIGH);
    baton_case read = baton_case_stream_read(&stream, &unused, 0, NULL);

    baton_yield();

    baton_deadline deadline = baton_after_ms(5);

    EXPECT_OK(baton_stream_read(&stream, &unused, 0, NULL, BATON_NO_WAIT));
    EXPECT_OK(baton_stream_read(&stream, &unused, 0, &count, deadline));
    EXPECT_OK(baton_select(&read, 1, NULL, deadline));
    EXPECT(!baton_deadline_has_passed(deadline));
    EXPECT_EQ(count, 0);
    write_text("data");
    EXPECT_OK(join(reader));
    EXPECT_TEXT(buffer, "data");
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

static int read_at_least_3(void *text)
{
    return baton_stream_read_at_least(&stream, text, 4, 3, NULL, BATON_FOREVER);
}

TEST(a_read_of_at_least_some_bytes_takes_none_before_and_holds_up_later_reads)
{
    char first[] = "----", second[] = "----";

    spawn(read_at_least_3, first, HIGH);
    spawn(read_into, second, HIGH);
    write_text("a");
    write_text("b");
    baton_yield();
    EXPECT_EQ(baton_stream_count(&stream), 2);
    write_text("cdef");
    baton_yield();
    EXPECT_TEXT(first, "abcd");
    EXPECT_TEXT(second, "ef--");
}

TEST(a_read_of_more_than_the_capacity_is_refused_and_one_of_at_least_0_waits_for_1)
{
    char text[9];
    size_t count = 99;
    baton_case too_long = baton_case_stream_read_at_least(&stream, text, 9, 9, NULL);

    EXPECT_EQ(baton_stream_read_at_least(&stream, text, 9, 9, &count, BATON_FOREVER), BATON_FULL);
    EXPECT_EQ(count, 0);
    EXPECT_EQ(baton_select(&too_long, 1, NULL, BATON_FOREVER), BATON_FULL);
    EXPECT_OK(baton_stream_read_at_least(&stream, text, 0, 0, NULL, BATON_FOREVER));
    EXPECT_EQ(baton_stream_read_at_least(&stream, text, 9, 0, NULL, BATON_NO_WAIT),
              BATON_WOULD_BLOCK);
    write_text("12345678");
    EXPECT_OK(baton_stream_read_at_least(&stream, text, 9, 8, &count, BATON_FOREVER));
    EXPECT_EQ(count, 8);
}
