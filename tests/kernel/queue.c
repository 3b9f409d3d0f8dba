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
