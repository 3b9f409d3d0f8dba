/* The whole app on the host's clock, where each byte comes at an exact time. */

#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef PATIENCE_MS
#define PATIENCE_MS 250
#endif

#define CHARACTER_US 573
#define SILENCE_US 2006
#define READ "01 03 00 00 00 01"
#define READ_REPLY "01 03 02 00 00"

extern baton_task searcher;
int modbus_main(void);
int __wrap_baton_board_console_get(void);
void __wrap_baton_console_write(const void *data, size_t size);

typedef struct frame {
    uint8_t bytes[600];
    size_t size;
} frame;

static int arrived = -1;
static baton_ticks last_byte_at, replied_at;
static frame replies;

int __wrap_baton_board_console_get(void)
{
    int byte = arrived;

    arrived = -1;
    return byte;
}

void __wrap_baton_console_write(const void *data, size_t size)
{
    memcpy(replies.bytes + replies.size, data, size);
    replies.size += size;
    replied_at = baton_now();
}

/* Ends the frame with a CRC, worked out apart from the app's. */
static frame sealed(frame f)
{
    unsigned crc = 0xFFFF;

    for (size_t bit = 0; bit < 8 * f.size; bit++)
        crc = crc >> 1 ^ ((crc ^ f.bytes[bit / 8] >> bit % 8) & 1) * 0xA001;
    f.bytes[f.size++] = crc;
    f.bytes[f.size++] = crc >> 8;
    return f;
}

static frame parsed(const char *hex)
{
    frame f = {0};

    for (char *end; *hex; hex = end)
        f.bytes[f.size++] = strtoul(hex, &end, 16);
    return f;
}

static frame framed(const char *hex)
{
    return sealed(parsed(hex));
}

static frame padded(const char *hex, size_t size)
{
    frame f = parsed(hex);

    f.size = size - 2;
    return sealed(f);
}

static void wait_us(uint64_t us)
{
    baton_sleep_until(baton_at(baton_now() + baton_ticks_from_us(us)));
}

/* The first byte comes at once, and the others `spacing_us` apart. */
static void send_part(frame f, size_t from, size_t to, unsigned spacing_us)
{
    for (size_t i = from; i < to; i++) {
        if (i > from)
            wait_us(spacing_us);
        arrived = f.bytes[i];
        last_byte_at = baton_now();
        baton_host_raise(BATON_CONSOLE_IRQ);
    }
}

static void send(frame f)
{
    send_part(f, 0, f.size, CHARACTER_US);
}

static frame take_replies(void)
{
    wait_us(SILENCE_US + 1);

    frame taken = replies;

    replies.size = 0;
    return taken;
}

static void run_out_of_patience(void)
{
    wait_us(SILENCE_US + 1000 * PATIENCE_MS + 1);
}

static const char *as_hex(frame f, char *text)
{
    text[0] = '\0';
    for (size_t i = 0; i < f.size; i++)
        sprintf(text + 3 * i, "%02X ", f.bytes[i]);
    return text;
}

static void expect_reply(int line, const char *hex)
{
    char actual[3 * sizeof replies.bytes + 1], expected[sizeof actual];

    test_expect_text(line, "the reply", as_hex(take_replies(), actual),
                     *hex ? as_hex(framed(hex), expected) : "");
}

#define EXPECT_REPLY(hex) expect_reply(__LINE__, hex)
#define EXPECT_ANSWER(request, hex) (send(framed(request)), EXPECT_REPLY(hex))

enum {
    SAMPLE,
    SAMPLES,
    PRIMES,
    SEARCHES,
    BYTES,
    GOOD_FRAMES,
    BAD_FRAMES,
    REPLIES,
    EXCEPTIONS,
    WORST_RESPONSE_US
};

typedef struct snapshot {
    int of[WORST_RESPONSE_US + 1];
} snapshot;

static snapshot read_inputs(void)
{
    snapshot s;

    send(framed("01 04 00 00 00 0A"));

    frame reply = take_replies();

    for (size_t i = 0; i < COUNT(s.of); i++)
        s.of[i] = reply.bytes[3 + 2 * i] << 8 | reply.bytes[4 + 2 * i];
    return s;
}

static int run_app(void *unused)
{
    (void)unused;
    return modbus_main();
}

/* The app never ends, so the harness must not own it, and the first test starts it for all. */
BATON_TASK_DEFINE(server, TEST_STACK);

TEST(a_request_with_a_known_crc_is_answered_after_exactly_3_5_characters)
{
    baton_host_set_ticks_per_reading(0);
    baton_task_spawn(&server, run_app, NULL, NORMAL);
    let_others_run();
    send(parsed(READ " 84 0A"));
    EXPECT_REPLY(READ_REPLY);
    EXPECT_EQ(replied_at - last_byte_at, baton_ticks_from_us(SILENCE_US));
    EXPECT_EQ(read_inputs().of[WORST_RESPONSE_US], SILENCE_US);
}

TEST(the_other_tasks_feed_their_registers)
{
    baton_ticks start = baton_now();
    snapshot before = read_inputs();

    baton_sleep_until(baton_at(start + baton_ticks_from_ms(100)));

    snapshot after = read_inputs();

    EXPECT_EQ(after.of[SAMPLES] - before.of[SAMPLES], 10);
    EXPECT_EQ(after.of[SAMPLE], (before.of[SAMPLE] + 100) % 1000);
    EXPECT_EQ(after.of[PRIMES], 303);
    EXPECT_RANGE(after.of[SEARCHES] - before.of[SEARCHES], 99, 100);

    /* It takes no time on this clock, but plenty on the real one. */
    baton_task_cancel(&searcher);
}

TEST(bytes_just_short_of_a_silence_apart_are_one_frame)
{
    int bad = read_inputs().of[BAD_FRAMES];

    send_part(framed(READ), 0, 8, SILENCE_US - 1);
    EXPECT_REPLY(READ_REPLY);
    EXPECT_EQ(read_inputs().of[BAD_FRAMES], bad);
}

TEST(a_request_needs_a_whole_silence_before_it)
{
    send(parsed("55"));
    wait_us(SILENCE_US - 1);
    EXPECT_ANSWER(READ, "");
    send(parsed("55"));
    wait_us(SILENCE_US + 1);
    EXPECT_ANSWER(READ, READ_REPLY);
}

TEST(a_request_needs_a_whole_silence_after_it)
{
    send(framed(READ));
    wait_us(SILENCE_US - 1);
    send(parsed("55"));
    EXPECT_REPLY("");
}

TEST(a_frame_may_pause_anywhere_until_patience_runs_out)
{
    for (size_t at = 1; at < 8; at++) {
        for (int excess_us = -1; excess_us <= 1; excess_us += 2) {
            send_part(framed(READ), 0, at, CHARACTER_US);
            wait_us(SILENCE_US + 1000 * PATIENCE_MS + excess_us);
            send_part(framed(READ), at, 8, CHARACTER_US);
            EXPECT_REPLY(excess_us < 0 ? READ_REPLY : "");
            wait_us(1000 * PATIENCE_MS);
        }
    }
}

TEST(the_longest_frame_may_pause_at_every_byte_even_after_noise)
{
    send(parsed("01 02 03"));
    EXPECT_REPLY("");
    send_part(padded("01 41", 256), 0, 256, SILENCE_US + 1);
    EXPECT_REPLY(PATIENCE_MS ? "01 C1 01" : "");
}

TEST(bad_traffic_gets_no_reply_and_the_next_request_does)
{
    frame holds_a_request = padded("55", 256);

    memcpy(holds_a_request.bytes + 256, framed(READ).bytes, 8);
    holds_a_request.size += 8;

    struct {
        const char *name;
        frame traffic;
    } cases[] = {
        {"noise", parsed("FF 00 13 37 01")},
        {"a bad CRC", parsed("01 06 00 00 00 01 48 0B")},
        {"cut off", parsed("01 10 00 00 00 02 04 12")},
        {"too short", framed("01")},
        {"one byte too long", padded("01 03", 257)},
        {"far too long", padded("01 03", 600)},
        {"too long, and ending as a request", holds_a_request},
        {"a request to another unit", framed("02 06 00 00 00 01")},
        {"a reply from another unit", framed("02 03 02 00 07")},
    };

    for (size_t i = 0; i < COUNT(cases); i++) {
        test_case = cases[i].name;
        send(cases[i].traffic);
        EXPECT_REPLY("");
        EXPECT_ANSWER(READ, READ_REPLY);
    }
}

TEST(what_is_written_is_read_back)
{
    EXPECT_ANSWER("01 06 00 0D AB CD", "01 06 00 0D AB CD");
    EXPECT_ANSWER("01 10 00 0E 00 02 04 12 34 FF FE", "01 10 00 0E 00 02");
    EXPECT_ANSWER("01 03 00 0C 00 04", "01 03 08 00 00 AB CD 12 34 FF FE");
}

/* It comes before any request that is too short, whose late reply would saturate the figure. */
TEST(the_worst_response_time_includes_a_task_that_keeps_the_cpu_and_saturates)
{
    for (unsigned us = 7000; us <= 70000; us *= 10) {
        send(framed(READ));
        let_others_run();
        baton_host_advance(baton_ticks_from_us(us));
        EXPECT_REPLY(READ_REPLY);
        EXPECT_ANSWER(READ, READ_REPLY);
        EXPECT_EQ(read_inputs().of[WORST_RESPONSE_US], us < 65535 ? us : 65535);
    }
}

TEST(a_refused_request_gives_the_first_exception_that_applies_and_writes_nothing)
{
    static const char *const cases[][2] = {
        {"01 01 00 00 00 01", "01 81 01"},
        {"01 11", "01 91 01"},
        {"01 03 00 00 00 00", "01 83 03"},
        {"01 03 00 00 00 7D", "01 83 02"},
        {"01 03 FF FF 00 7E", "01 83 03"},
        {"01 03 00 0F 00 02", "01 83 02"},
        {"01 03 FF FF 00 02", "01 83 02"},
        {"01 03 00 00 00 01 00", "01 83 03"},
        {"01 04 00 0A 00 01", "01 84 02"},
        {"01 06 00 10 00 01", "01 86 02"},
        {"01 06 00 0F 00", "01 86 03"},
        {"01 10 00 0F", "01 90 03"},
        {"01 10 00 0F 00 00 00", "01 90 03"},
        {"01 10 00 0F 00 02 04 00 01 00 02", "01 90 02"},
        {"01 10 00 0F 00 02 02 00 01", "01 90 03"},
        {"01 10 00 0F 00 01 02 00 01 00", "01 90 03"},
        {"01 10 00 0F 00 01 02 00", "01 90 03"},
    };

    EXPECT_ANSWER("01 06 00 0F 55 66", "01 06 00 0F 55 66");
    for (size_t i = 0; i < COUNT(cases); i++) {
        test_case = cases[i][0];
        send(framed(cases[i][0]));
        run_out_of_patience();
        EXPECT_REPLY(cases[i][1]);
        EXPECT_ANSWER("01 03 00 0F 00 01", "01 03 02 55 66");
    }
}

TEST(a_broadcast_is_carried_out_and_never_answered)
{
    EXPECT_ANSWER("00 06 00 01 00 07", "");
    EXPECT_ANSWER("00 10 00 02 00 01 02 00 08", "");
    EXPECT_ANSWER("00 03 00 01 00 01", "");
    EXPECT_ANSWER("00 06 00 10 00 01", "");
    EXPECT_ANSWER("00 41", "");
    EXPECT_ANSWER("01 03 00 01 00 02", "01 03 04 00 07 00 08");
}

TEST(the_counters_count)
{
    snapshot before = read_inputs();

    send(parsed("55"));
    EXPECT_REPLY("");
    EXPECT_ANSWER("02 41", "");
    EXPECT_ANSWER("01 41", "01 C1 01");

    snapshot after = read_inputs();

    EXPECT_EQ(after.of[BYTES] - before.of[BYTES], 1 + 4 + 4 + 8);
    EXPECT_EQ(after.of[GOOD_FRAMES] - before.of[GOOD_FRAMES], 3);
    EXPECT_EQ(after.of[BAD_FRAMES] - before.of[BAD_FRAMES], 1);
    EXPECT_EQ(after.of[REPLIES] - before.of[REPLIES], 2);
    EXPECT_EQ(after.of[EXCEPTIONS] - before.of[EXCEPTIONS], 1);
}

/* Gives a request the two last bytes of data with which its CRC ends in 0. */
static frame with_a_good_crc_before_its_last_byte(const char *hex)
{
    frame f = parsed(hex);

    for (unsigned value = 0; sealed(f).bytes[f.size + 1]; value++) {
        f.bytes[f.size - 2] = value >> 8;
        f.bytes[f.size - 1] = value;
    }
    return sealed(f);
}

static void expect_the_same_with_any_pause(frame request)
{
    char expected[3 * sizeof replies.bytes + 1], actual[sizeof expected];

    send(request);
    as_hex(take_replies(), expected);
    EXPECT(*expected);
    for (size_t at = 1; at < request.size && PATIENCE_MS > 0; at++) {
        send_part(request, 0, at, CHARACTER_US);
        wait_us(50000);
        EXPECT_REPLY("");
        send_part(request, at, request.size, CHARACTER_US);
        EXPECT_TEXT(as_hex(take_replies(), actual), expected);
    }
}

TEST(a_request_of_any_function_may_pause_where_its_start_has_a_good_crc)
{
    static const char *const requests[] = {
        "01 01 00 00 00 01",
        "01 02 00 00 00 01",
        "01 03 00 00 00 01",
        "01 04 00 00 00 01",
        "01 05 00 00 FF 00",
        "01 06 00 02 00 00",
        "01 08 00 00 12 34",
        "01 0F 00 00 00 10 02 00 00",
        "01 10 00 02 00 02 04 00 01 00 00",
        "01 14 07 06 00 01 00 00 00 01",
        "01 15 09 06 00 01 00 00 00 01 00 00",
        "01 16 00 00 FF FF 00 00",
        "01 17 00 00 00 01 00 00 00 01 02 00 00",
        "01 18 00 00",
        "01 2B 0E 01 00",
    };
    frame early = framed("01 10 00 02 00 03 06 00 01");

    for (size_t i = 0; i < COUNT(requests); i++) {
        test_case = requests[i];
        expect_the_same_with_any_pause(with_a_good_crc_before_its_last_byte(requests[i]));
    }
    test_case = "a good CRC among the data";
    early.size += 2;
    expect_the_same_with_any_pause(sealed(early));
}

TEST(a_broadcast_may_pause_there_too)
{
    frame request = with_a_good_crc_before_its_last_byte("00 06 00 05 00 00");

    send_part(request, 0, 7, CHARACTER_US);
    wait_us(PATIENCE_MS ? 50000 : CHARACTER_US);
    send_part(request, 7, 8, CHARACTER_US);
    EXPECT_REPLY("");
    send(framed("01 03 00 05 00 01"));
    EXPECT_EQ(memcmp(take_replies().bytes + 3, request.bytes + 4, 2), 0);
}

#define WRITE "01 06 00 04 12 34"
#define REFUSED "01 03 00 64 00 01"
#define REFUSAL "01 83 02"

static const char *const exchanges[][2] = {
    {REFUSED, REFUSAL},
    {READ, READ_REPLY},
    {WRITE, WRITE},
    {WRITE, WRITE},
    {"01 10 00 06 00 02 04 00 00 00 44", "01 10 00 06 00 02"},
    /* The first 8 bytes of this reply have a good CRC, and so look like a request. */
    {"01 03 00 06 00 02", "01 03 04 00 00 00 44"},
};

TEST(an_echo_gets_no_reply_though_it_is_late_or_in_pieces)
{
    for (size_t i = 0; i < COUNT(exchanges); i++) {
        frame reply = framed(exchanges[i][1]);

        test_case = exchanges[i][0];
        for (size_t at = 0; at < (PATIENCE_MS ? reply.size : 1); at++) {
            EXPECT_ANSWER(exchanges[i][0], exchanges[i][1]);
            send_part(reply, 0, at, CHARACTER_US);
            wait_us(at ? 50000 : 2000000);
            send_part(reply, at, reply.size, CHARACTER_US);
            run_out_of_patience();
            EXPECT_REPLY("");
        }
    }
    EXPECT_EQ(framed("01 03 04 00 00 00 44").bytes[8], 0);
}

TEST(an_echo_may_have_noise_around_it_or_run_into_the_next_request)
{
    for (int noisy = 0; noisy < 2; noisy++) {
        for (size_t i = 0; i < COUNT(exchanges); i++) {
            test_case = exchanges[i][0];
            EXPECT_ANSWER(exchanges[i][0], exchanges[i][1]);
            if (noisy) {
                send(parsed("01"));
                EXPECT_REPLY("");
            }
            send(framed(exchanges[i][1]));
            wait_us(CHARACTER_US);
            if (noisy) {
                send(parsed("00"));
                run_out_of_patience();
                EXPECT_REPLY("");
            }
        }
    }
}

/* One echo that came and one that didn't leave the server as unsure as it is at boot. */
static void make_unsure(void)
{
    EXPECT_ANSWER(REFUSED, REFUSAL);
    EXPECT_ANSWER(REFUSAL, "");
    EXPECT_ANSWER(READ, READ_REPLY);
}

TEST(until_the_line_is_known_the_copy_of_a_write_is_an_echo_only_if_it_is_prompt)
{
    make_unsure();
    EXPECT_ANSWER(WRITE, WRITE);
    EXPECT_ANSWER(WRITE, "");
    EXPECT_ANSWER(WRITE, WRITE);
    wait_us(1000000);
    EXPECT_ANSWER(WRITE, WRITE);
    EXPECT_ANSWER(WRITE, "");
}

TEST(on_a_line_with_no_echo_a_write_is_answered_however_soon_it_is_repeated)
{
    make_unsure();
    EXPECT_ANSWER(READ, READ_REPLY);
    for (int i = 0; i < 4; i++)
        EXPECT_ANSWER(WRITE, WRITE);
}

TEST(a_request_that_begins_with_the_last_reply_is_no_echo)
{
    frame request = framed(READ_REPLY);

    EXPECT_ANSWER(READ, READ_REPLY);
    request.size++;
    send(request);
    EXPECT_REPLY("01 83 03");
}

TEST(an_exception_is_never_answered)
{
    EXPECT_ANSWER("01 86 04", "");
}
