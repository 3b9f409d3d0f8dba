/* Workloads on the primitives. */

#include "bench.h"

#define AN_HOUR_MS 3600000

static baton_sem ping, pong;
static baton_mutex mutex;
BATON_QUEUE_DEFINE(there, message, 1);
BATON_QUEUE_DEFINE(back, message, 1);
BATON_POOL_DEFINE(blocks, message, 4);

static int answer_pings(void *laps)
{
    for (uintptr_t left = (uintptr_t)laps; left; left--) {
        VERIFY(baton_sem_take(&ping, BATON_FOREVER) == BATON_OK);
        VERIFY(baton_sem_give(&pong) == BATON_OK);
    }
    return 0;
}

static void play_pingpong(unsigned laps, int partner_priority)
{
    start_helper(answer_pings, laps, partner_priority);
    baton_yield();
    for (; laps; laps--) {
        VERIFY(baton_sem_give(&ping) == BATON_OK);
        VERIFY(baton_sem_take(&pong, BATON_FOREVER) == BATON_OK);
    }
    finish_helpers(false);
}

void sem_pingpong(unsigned laps)
{
    play_pingpong(laps, BATON_PRIORITY_NORMAL);
}

void sem_pingpong_urgent(unsigned laps)
{
    play_pingpong(laps, BATON_PRIORITY_HIGH);
}

static int answer_pings_timed(void *laps)
{
    for (uintptr_t left = (uintptr_t)laps; left; left--) {
        VERIFY(baton_sem_take(&ping, baton_after_ms(AN_HOUR_MS)) == BATON_OK);
        VERIFY(baton_sem_give(&pong) == BATON_OK);
    }
    return 0;
}

void timed_pingpong(unsigned laps)
{
    start_helper(answer_pings_timed, laps, BATON_PRIORITY_NORMAL);
    baton_yield();
    for (; laps; laps--) {
        VERIFY(baton_sem_give(&ping) == BATON_OK);
        VERIFY(baton_sem_take(&pong, baton_after_ms(AN_HOUR_MS)) == BATON_OK);
    }
    finish_helpers(true);
}

void timed_pingpong_1000(unsigned laps)
{
    start_sleepers(1000, AN_HOUR_MS / 4);
    timed_pingpong(laps);
}

/* Each pair has a timeout of its own length, so their deadlines come in no order. */
static struct pair {
    baton_sem ping, pong;
    baton_ticks patience;
    unsigned laps;
} pairs[8];

static int answer_in_pair(void *argument)
{
    struct pair *pair = argument;

    for (unsigned left = pair->laps; left; left--) {
        VERIFY(baton_sem_take(&pair->ping, baton_after_ticks(pair->patience)) == BATON_OK);
        VERIFY(baton_sem_give(&pair->pong) == BATON_OK);
    }
    return 0;
}

static int ask_in_pair(void *argument)
{
    struct pair *pair = argument;

    for (unsigned left = pair->laps; left; left--) {
        VERIFY(baton_sem_give(&pair->ping) == BATON_OK);
        VERIFY(baton_sem_take(&pair->pong, baton_after_ticks(pair->patience)) == BATON_OK);
    }
    return 0;
}

void timed_pingpong_8(unsigned laps)
{
    baton_task *last = NULL;

    start_sleepers(1000, AN_HOUR_MS / 4);
    for (unsigned i = 0; i < 8; i++) {
        pairs[i].laps = laps;
        pairs[i].patience = baton_ticks_from_ms(AN_HOUR_MS / 8) * (1 + i * 3 % 8);
        start_helper(answer_in_pair, (uintptr_t)&pairs[i], BATON_PRIORITY_NORMAL);
        last = start_helper(ask_in_pair, (uintptr_t)&pairs[i], BATON_PRIORITY_NORMAL);
    }
    VERIFY(baton_task_join(last, NULL, BATON_FOREVER) == BATON_OK);
    finish_helpers(true);
}

static int echo_messages(void *laps)
{
    for (uintptr_t left = (uintptr_t)laps; left; left--) {
        message m;

        VERIFY(baton_queue_receive(&there, &m, BATON_FOREVER) == BATON_OK);
        VERIFY(baton_queue_send(&back, &m, BATON_FOREVER) == BATON_OK);
    }
    return 0;
}

void queue_pingpong(unsigned laps)
{
    message sent = {{1, 2, 3, 0}}, received = {{0}};

    start_helper(echo_messages, laps, BATON_PRIORITY_NORMAL);
    baton_yield();
    for (; laps; laps--) {
        sent.words[3] = laps;
        VERIFY(baton_queue_send(&there, &sent, BATON_FOREVER) == BATON_OK);
        VERIFY(baton_queue_receive(&back, &received, BATON_FOREVER) == BATON_OK);
        VERIFY(received.words[3] == laps);
    }
    VERIFY(received.words[0] == 1 && received.words[1] == 2 && received.words[2] == 3);
    finish_helpers(false);
}

void sem_uncontended(unsigned laps)
{
    for (; laps; laps--) {
        VERIFY(baton_sem_give(&ping) == BATON_OK);
        VERIFY(baton_sem_take(&ping, BATON_FOREVER) == BATON_OK);
    }
}

void mutex_uncontended(unsigned laps)
{
    for (; laps; laps--) {
        VERIFY(baton_mutex_lock(&mutex, BATON_FOREVER) == BATON_OK);
        baton_mutex_unlock(&mutex);
    }
}

void queue_uncontended(unsigned laps)
{
    message sent = {{1, 2, 3, 0}}, received = {{0}};

    for (; laps; laps--) {
        sent.words[3] = laps;
        VERIFY(baton_queue_send(&there, &sent, BATON_FOREVER) == BATON_OK);
        VERIFY(baton_queue_receive(&there, &received, BATON_FOREVER) == BATON_OK);
        VERIFY(received.words[3] == laps);
    }
    VERIFY(received.words[0] == 1 && received.words[1] == 2 && received.words[2] == 3);
}

void pool(unsigned laps)
{
    for (; laps; laps--) {
        void *block;

        VERIFY(baton_pool_alloc(&blocks, &block, BATON_FOREVER) == BATON_OK);
        baton_pool_free(&blocks, block);
    }
}
