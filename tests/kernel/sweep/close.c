/* Closing a queue, against a handler that sends and against the timer. */

#include "scene.h"

#define MESSAGE 5

static baton_queue queue;
static baton_status sent, waited;
static int received;

static void send_now(void)
{
    sent = baton_queue_send(&queue, &(int){MESSAGE}, BATON_NO_WAIT);
}
static void close_and_yield(void)
{
    CHECK_OK(baton_checkpoint());
    baton_queue_close(&queue);
    baton_yield();
}

static void receive_until_closed(void)
{
    baton_status status;

    for (int message = 0;
         (status = baton_queue_receive(&queue, &message, BATON_FOREVER)) == BATON_OK; message = 0) {
        CHECK_EQ(message, MESSAGE);
        received++;
    }
    CHECK_EQ(status, BATON_CLOSED);
    CHECK_EQ(baton_queue_count(&queue), 0);
}

static void send_when_room(void)
{
    waited = baton_queue_send(&queue, &(int){MESSAGE}, BATON_FOREVER);
}
static void receive_by_swept_deadline(void)
{
    waited = baton_queue_receive(&queue, &(int){0}, baton_sweep_deadline());
}

static void empty(void)
{
    static int slot;

    baton_queue_init(&queue, &slot, sizeof slot, 1);
    sent = waited = BATON_FULL;
    received = 0;
}

static void start(void (*part)(void))
{
    cast(part, HIGH);
    baton_yield();
}
static void two_receivers(void)
{
    empty();
    start(receive_until_closed);
    start(receive_until_closed);
}
static void waiting_sender(void)
{
    empty();
    send_now();
    start(send_when_room);
}
static void timed_receiver(void)
{
    empty();
    start(receive_by_swept_deadline);
}

static void check_receivers(void)
{
    CHECK(sent == BATON_OK || sent == BATON_CLOSED);
    won(sent == BATON_OK);
    CHECK_EQ(unfinished(), 0);
    CHECK_EQ(received, sent == BATON_OK);
    CHECK_EQ(baton_queue_count(&queue), 0);
}

static void check_senders(void)
{
    CHECK(sent == BATON_WOULD_BLOCK || sent == BATON_CLOSED);
    won(sent == BATON_WOULD_BLOCK);
    CHECK_EQ(waited, BATON_CLOSED);
    receive_until_closed();
    CHECK_EQ(received, 1);
}

static void check_timeout_race(void)
{
    CHECK(waited == BATON_CLOSED || waited == BATON_TIMED_OUT);
    won(waited == BATON_CLOSED);
}

TEST(closing_wakes_every_waiter_and_loses_no_message)
{
    SWEEP("close", "against send, with receivers", two_receivers, close_and_yield, send_now,
          check_receivers, RACE);
    SWEEP("close", "against send, with a sender", waiting_sender, close_and_yield, send_now,
          check_senders, RACE);
    SWEEP("close", "against the timer", timed_receiver, close_and_yield, NULL, check_timeout_race,
          RACE);
}
