/*
 * The console against its UART's interrupt, and against a handler that prints. The parts only
 * record what they see, since nothing can be reported until the real UART is back.
 */

#include "scene.h"
#include "uart.h"

#include <stdio.h>
#include <string.h>

#define BUFFER_SIZE 128 /* of the console, in each direction */

static char filler[BUFFER_SIZE + 1];
static char got[BUFFER_SIZE + 8];
static size_t got_count;
static baton_status outcome, found;
static baton_task *reader;

static void check_text(const char *actual, const char *expected)
{
    EXPECT_TEXT(actual, expected);
    CHECK(strcmp(actual, expected) == 0);
}

static void quiet(void)
{
    uart_begin();
    got_count = 0;
    outcome = found = BATON_FULL;
}

static void fill_filler(void)
{
    for (int i = 0; i < BUFFER_SIZE; i++)
        filler[i] = (char)('0' + i % 10);
}

/* ---- Reading ---- */

static baton_status read_up_to(size_t size, baton_deadline deadline)
{
    size_t count = 0;
    baton_status status = baton_console_read(got + got_count, size, &count, deadline);

    got_count += count;
    return status;
}

static void read_two(void)
{
    outcome = read_up_to(2, BATON_FOREVER);
}
static void read_briefly(void)
{
    outcome = read_up_to(2, baton_after_us(1));
}
static void cancel_reader(void)
{
    baton_task_cancel(reader);
    baton_yield();
}
static void watch_for_key(void)
{
    baton_case key = baton_case_console_find('k');

    found = baton_select(&key, 1, &(size_t){0}, BATON_FOREVER);
}
static void type_key(void)
{
    uart_type("k");
}

static void one_byte(void)
{
    quiet();
    uart_type("a");
}
static void full_input(void)
{
    quiet();
    uart_type(filler);
}
static void waiting_reader(void)
{
    quiet();
    reader = cast(read_two, HIGH);
    baton_yield();
}
static void watcher(void)
{
    quiet();
    cast(watch_for_key, HIGH);
    baton_yield();
}

/* All that was typed, whether it has been read or not. */
static const char *end_input(void)
{
    /* Once only, or this read would make up for an interrupt that was left off. */
    read_up_to(sizeof got - 1 - got_count, BATON_NO_WAIT);
    uart_type("");
    uart_end();
    got[got_count] = '\0';
    return got;
}

static void check_key_read(void)
{
    check_text(end_input(), "k");
    CHECK_OK(outcome);
}
static void check_both_read(void)
{
    won(got_count == 2);
    check_text(end_input(), "ak");
    CHECK_OK(outcome);
}
static void check_key_after_filler(void)
{
    CHECK(strncmp(end_input(), filler, BUFFER_SIZE) == 0);
    check_text(got + BUFFER_SIZE, "k");
}
static void check_race(baton_status loss)
{
    size_t count = got_count;

    check_text(end_input(), "k");
    CHECK_EQ(outcome, count ? BATON_OK : loss);
    won(count);
}
static void check_timeout_race(void)
{
    check_race(BATON_TIMED_OUT);
}
static void check_cancel_race(void)
{
    check_race(BATON_CANCELLED);
}
static void check_key_found(void)
{
    check_text(end_input(), "k");
    CHECK_OK(found);
}

TEST(each_byte_that_comes_is_read_once_and_in_order)
{
    fill_filler();
    SWEEP("input", "wait", quiet, read_two, type_key, check_key_read);
    SWEEP("input", "read against arrival", one_byte, read_two, type_key, check_both_read, RACE);
    SWEEP("input", "making room", full_input, read_two, type_key, check_key_after_filler);
    SWEEP("input", "timeout against arrival", quiet, read_briefly, type_key, check_timeout_race,
          RACE, .sleep_ns = 2000);
    SWEEP("input", "cancel against arrival", waiting_reader, cancel_reader, type_key,
          check_cancel_race, RACE);
}

TEST(a_watcher_sees_its_key_even_if_a_reader_takes_it)
{
    SWEEP("input", "watch", quiet, watch_for_key, type_key, check_key_found);
    SWEEP("input", "read while watched", watcher, read_two, type_key, check_key_found);
}

/* ---- Writing ---- */

static void write_two(void)
{
    baton_console_write("ab", 2);
}
static void print_line(void)
{
    fputs("a\n", stdout);
}
static void print_other_line(void)
{
    fputs("X\n", stdout);
}
static void end_line_and_yield(void)
{
    putchar('\n');
    baton_yield();
}
static void transmit_and_write(void)
{
    uart_transmit();
    baton_console_write("X", 1);
}
static void transmit_and_print(void)
{
    uart_transmit();
    print_other_line();
}

static void one_byte_of_room(void)
{
    quiet();
    baton_console_write(filler, BUFFER_SIZE - 1);
}
static void rival_awaiting_turn(void)
{
    quiet();
    putchar('a');
    cast(print_other_line, HIGH);
    baton_yield();
}

static void check_two_written(void)
{
    check_text(uart_end(), "ab");
}
static void check_two_after_filler(void)
{
    const char *text = uart_end();

    CHECK(strncmp(text, filler, BUFFER_SIZE - 1) == 0);
    check_text(text + BUFFER_SIZE - 1, "ab");
}
static void check_interleaved(void)
{
    const char *text = uart_end();

    check_text(text, text[0] == 'X' ? "Xab" : text[1] == 'X' ? "aXb" : "abX");
    won(text[1] == 'X');
}
static void check_lines_in_turn(void)
{
    check_text(uart_end(), "a\nX\n");
    CHECK_EQ(unfinished(), 0);
}

/* A handler can't wait for its turn, so it ends the task's line, which may leave an empty one. */
static void check_lines_apart(void)
{
    char lines[16] = "";
    size_t count = 0;

    for (const char *c = uart_end(); *c && count < sizeof lines - 1; c++) {
        if (*c != '\n' || (count && c[-1] != '\n'))
            lines[count++] = *c;
    }
    check_text(lines, lines[0] == 'a' ? "a\nX\n" : "X\na\n");
    won(lines[0] == 'a');
}

TEST(each_byte_that_is_written_goes_out_once_and_in_order)
{
    fill_filler();
    SWEEP("output", "write", quiet, write_two, uart_transmit, check_two_written);
    SWEEP("output", "wait for room", one_byte_of_room, write_two, uart_transmit,
          check_two_after_filler);
    SWEEP("output", "both write", quiet, write_two, transmit_and_write, check_interleaved, RACE);
}

TEST(lines_stay_apart)
{
    SWEEP("output", "passing the turn on", rival_awaiting_turn, end_line_and_yield, uart_transmit,
          check_lines_in_turn);
    SWEEP("output", "both print", quiet, print_line, transmit_and_print, check_lines_apart, RACE);
}
