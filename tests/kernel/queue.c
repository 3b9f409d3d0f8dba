/* What is particular to queues. */

#include "test.h"

#include <string.h>

BATON_QUEUE_DEFINE(numbers, int, 3);

static void fill(unsigned char *bytes, size_t size, unsigned seed)
{
    while (size--)
        bytes[size] = (unsigned char)(seed * 41 + size);
}

TEST(messages_of_every_size_and_alignment_arrive_whole_and_in_order)
{
    static _Alignas(4) unsigned char storage[2 * 48 + 4], sent[52], received[56];

    for (size_t size = 1; size <= 48; size++) {
        for (unsigned offset = 0; offset < 8; offset++) {
            baton_queue queue;
            unsigned char *from = sent + offset % 4, *to = received + offset / 2;

            baton_queue_init(&queue, storage + offset / 4, size, 2);
            for (unsigned i = 0; i < 5; i++) {
                fill(from, size, i);
                EXPECT_OK(baton_queue_send(&queue, from, BATON_FOREVER));
                if (i == 0)
                    continue;
                to[size] = 0xee;
                EXPECT_OK(baton_queue_receive(&queue, to, BATON_FOREVER));
                fill(from, size, i - 1);
                EXPECT(memcmp(from, to, size) == 0 && to[size] == 0xee);
            }
        }
    }
}

static void overfill_queue(void *unused)
{
    (void)unused;
    for (int i = 1; i <= 4; i++)
        EXPECT_EQ(baton_queue_send(&numbers, &i, BATON_NO_WAIT),
                  i <= 3 ? BATON_OK : BATON_WOULD_BLOCK);
}

static int send_argument(void *number)
{
    return baton_queue_send(&numbers, &(int){as_int(number)}, BATON_FOREVER);
}

static int note_all_received(void *unused)
{
    int number;
    baton_status status;

    (void)unused;
    while ((status = baton_queue_receive(&numbers, &number, baton_after_ms(1))) == BATON_OK)
        note('0' + number);
    return status;
}

TEST(a_full_queue_is_reported_and_blocked_senders_keep_their_order)
{
    in_handler(overfill_queue, NULL);
    EXPECT_EQ(baton_queue_count(&numbers), 3);
    spawn(send_argument, as_pointer(5), HIGH);
    spawn(send_argument, as_pointer(6), HIGH);
    EXPECT_EQ(note_all_received(NULL), BATON_TIMED_OUT);
    EXPECT_NOTES("12356");
}

TEST(closing_refuses_senders_but_keeps_what_was_sent)
{
    in_handler(overfill_queue, NULL);

    baton_task *sender = spawn(send_argument, as_pointer(5), HIGH);

    baton_yield();
    baton_queue_close(&numbers);
    EXPECT_EQ(join(sender), BATON_CLOSED);
    EXPECT_EQ(note_all_received(NULL), BATON_CLOSED);
    EXPECT_NOTES("123");
    EXPECT_EQ(send_argument(NULL), BATON_CLOSED);
}

TEST(closing_wakes_every_receiver_and_ends_a_select)
{
    int storage, number;
    size_t chosen;

    baton_queue_init(&numbers, &storage, sizeof storage, 1);

    baton_task *a = spawn(note_all_received, NULL, HIGH), *b = spawn(note_all_received, NULL, HIGH);
    baton_case receive = baton_case_queue_receive(&numbers, &number);

    baton_yield();
    baton_queue_close(&numbers);
    EXPECT(join(a) == BATON_CLOSED && join(b) == BATON_CLOSED);
    EXPECT_EQ(baton_select(&receive, 1, &chosen, BATON_FOREVER), BATON_CLOSED);
    EXPECT_EQ(baton_select(&receive, 1, NULL, BATON_FOREVER), BATON_CLOSED);
    EXPECT_EQ(chosen, 0);
}

static int renew_and_send(void *storage)
{
    baton_queue_init(&numbers, storage, sizeof(int), 1);
    baton_sleep_ms(1);
    return baton_queue_send(&numbers, &(int){7}, BATON_NO_WAIT);
}

TEST(a_queue_can_be_made_anew_while_a_receiver_has_only_given_way)
{
    int storage, number = 0;

    baton_queue_init(&numbers, &storage, sizeof storage, 1);
    spawn(renew_and_send, &storage, HIGH);
    EXPECT_OK(baton_queue_receive(&numbers, &number, BATON_FOREVER));
    EXPECT_EQ(number, 7);
}

static void make_numbers(size_t capacity)
{
    static int storage[3];

    baton_queue_init(&numbers, storage, sizeof *storage, capacity);
}

static int send_to_front(void *number)
{
    return baton_queue_send_to_front(&numbers, &(int){as_int(number)}, BATON_FOREVER);
}

static int note_peeked(void *unused)
{
    int number = 0;
    baton_status status = baton_queue_peek(&numbers, &number, BATON_FOREVER);

    (void)unused;
    note('a' + number);
    return status;
}

static int note_received(void *unused)
{
    int number = 0;
    baton_status status = baton_queue_receive(&numbers, &number, BATON_FOREVER);

    (void)unused;
    note('0' + number);
    return status;
}

TEST(a_send_to_the_front_overtakes_messages_but_not_waiting_senders)
{
    make_numbers(3);
    send_to_front(as_pointer(1));
    send_argument(as_pointer(2));
    send_to_front(as_pointer(3));
    spawn(send_argument, as_pointer(4), HIGH);
    spawn(send_to_front, as_pointer(5), HIGH);
    note_all_received(NULL);
    EXPECT_NOTES("31524");
}

TEST(peeks_and_receives_wait_in_one_line)
{
    make_numbers(3);
    spawn(note_peeked, NULL, HIGH);
    spawn(note_peeked, NULL, HIGH);
    spawn(note_received, NULL, HIGH);
    spawn(note_peeked, NULL, HIGH);
    baton_yield();
    send_argument(as_pointer(1));
    baton_yield();
    EXPECT_NOTES("bb1");
    send_argument(as_pointer(2));
    baton_yield();
    EXPECT_NOTES("c");
    EXPECT_EQ(baton_queue_count(&numbers), 1);
}

TEST(overwriting_drops_the_front_and_leaves_senders_waiting)
{
    make_numbers(2);
    for (int i = 1; i <= 3; i++)
        EXPECT_OK(baton_queue_overwrite(&numbers, &i));
    note_peeked(NULL);
    spawn(send_argument, as_pointer(9), HIGH);
    baton_yield();
    EXPECT_OK(baton_queue_overwrite(&numbers, &(int){4}));
    note_all_received(NULL);
    EXPECT_NOTES("c349");
}

static void overwrite(void *number)
{
    EXPECT_OK(baton_queue_overwrite(&numbers, &(int){as_int(number)}));
}

TEST(a_task_does_not_overwrite_what_a_handler_gave_to_a_receiver)
{
    make_numbers(1);
    spawn(note_received, NULL, HIGH);
    baton_yield();
    in_handler(overwrite, as_pointer(1));
    overwrite(as_pointer(2));
    note_all_received(NULL);
    EXPECT_NOTES("12");
}

static void use_both_ends(void *unused)
{
    int number = 0;

    (void)unused;
    EXPECT_EQ(baton_queue_receive(&numbers, &number, BATON_NO_WAIT), BATON_WOULD_BLOCK);
    EXPECT_EQ(baton_queue_peek(&numbers, &number, BATON_NO_WAIT), BATON_WOULD_BLOCK);
    for (int i = 1; i <= 3; i++)
        EXPECT_EQ(baton_queue_send_to_front(&numbers, &i, BATON_NO_WAIT),
                  i <= 2 ? BATON_OK : BATON_WOULD_BLOCK);
    EXPECT_OK(baton_queue_peek(&numbers, &number, BATON_NO_WAIT));
    note('a' + number);
    while (baton_queue_receive(&numbers, &number, BATON_NO_WAIT) == BATON_OK)
        note('0' + number);
}

TEST(a_handler_can_use_both_ends)
{
    make_numbers(2);
    in_handler(use_both_ends, NULL);
    EXPECT_NOTES("c21");
}

TEST(a_closed_queue_can_only_be_peeked_at_until_it_is_empty)
{
    make_numbers(1);
    overwrite(as_pointer(1));

    baton_task *sender = spawn(send_to_front, as_pointer(2), HIGH);

    baton_yield();
    baton_queue_close(&numbers);
    EXPECT_EQ(join(sender), BATON_CLOSED);
    EXPECT_EQ(baton_queue_overwrite(&numbers, &(int){3}), BATON_CLOSED);
    EXPECT_OK(note_peeked(NULL));
    EXPECT_OK(note_received(NULL));
    EXPECT_EQ(note_peeked(NULL), BATON_CLOSED);
    EXPECT_NOTES("b1a");
}
