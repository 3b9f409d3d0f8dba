/*
 * Each call on a queue against each other, from a task and a handler. Whatever the size of a
 * message, all that they return and leave must be as if one had been made wholly before the other.
 */

#include "scene.h"

#include <stdio.h>
#include <string.h>

#define LONGEST 22 /* four words, one word and two bytes; and the second slot is misaligned */
#define SLOTS 2
#define NOTHING 0
#define TORN (-1)

typedef enum verb {
    SEND,
    SEND_TO_FRONT,
    OVERWRITE,
    RECEIVE,
    PEEK,
    VERBS
} verb;

static const char *const verb_names[] = {"send", "send to front", "overwrite", "receive", "peek"};

/* Every byte of a message is its number. */
typedef struct party {
    verb verb;
    int number;
    baton_status status;
    _Alignas(4) unsigned char message[LONGEST];
} party;

static baton_queue queue;
static party task = {.number = 7}, handler = {.number = 8}, waiter = {.number = 9};
static size_t size, capacity, filled;

static int number_in(const unsigned char *message)
{
    return memcmp(message, message + 1, size - 1) ? TORN : message[0];
}

static void call(party *p, baton_deadline deadline)
{
    /* clang-format off */
    switch (p->verb) {
    case SEND: p->status = baton_queue_send(&queue, p->message, deadline); break;
    case SEND_TO_FRONT: p->status = baton_queue_send_to_front(&queue, p->message, deadline); break;
    case OVERWRITE: p->status = baton_queue_overwrite(&queue, p->message); break;
    case RECEIVE: p->status = baton_queue_receive(&queue, p->message, deadline); break;
    default: p->status = baton_queue_peek(&queue, p->message, deadline);
    }
    /* clang-format on */
}

static void task_tries(void)
{
    call(&task, BATON_NO_WAIT);
}
static void task_waits(void)
{
    call(&task, BATON_FOREVER);
}
static void handler_tries(void)
{
    call(&handler, BATON_NO_WAIT);
}
static void waiter_waits(void)
{
    call(&waiter, BATON_FOREVER);
}

static void ready(party *p)
{
    memset(p->message, p->verb < RECEIVE ? p->number : NOTHING, size);
    p->status = BATON_WOULD_BLOCK;
}

static void fill(void)
{
    static _Alignas(4) unsigned char slots[SLOTS * LONGEST];

    memset(slots, NOTHING, sizeof slots);
    baton_queue_init(&queue, slots, size, capacity);
    for (size_t i = 0; i < filled; i++) {
        memset(task.message, (int)i + 1, size);
        CHECK_OK(baton_queue_send(&queue, task.message, BATON_NO_WAIT));
    }
    ready(&task);
    ready(&handler);
    ready(&waiter);
}

static void fill_and_start_waiter(void)
{
    fill();
    cast(waiter_waits, HIGH);
    baton_yield();
}

/* ---- What may come of it ---- */

typedef struct contents {
    int numbers[SLOTS + 1];
    size_t count;
} contents;

static void drop_front(contents *c)
{
    memmove(c->numbers, c->numbers + 1, c->count-- * sizeof(int));
}

/* Whether the party has what it would have got from these contents, which it then changes. */
static bool explains(contents *c, const party *p)
{
    if (p->verb >= RECEIVE) {
        int front = c->numbers[0];

        if (p->verb == RECEIVE && c->count)
            drop_front(c);
        return number_in(p->message) == front &&
               p->status == (front ? BATON_OK : BATON_WOULD_BLOCK);
    }
    if (c->count == capacity && p->verb != OVERWRITE)
        return p->status == BATON_WOULD_BLOCK;
    if (c->count == capacity)
        drop_front(c);
    if (p->verb == SEND_TO_FRONT)
        memmove(c->numbers + 1, c->numbers, c->count * sizeof(int));
    c->numbers[p->verb == SEND_TO_FRONT ? 0 : c->count] = p->number;
    c->count++;
    return p->status == BATON_OK;
}

static bool happened(const contents *left, const party *a, const party *b, const party *c)
{
    contents expected = {{filled > 0, filled > 1 ? 2 : NOTHING}, filled};

    return explains(&expected, a) && explains(&expected, b) && (!c || explains(&expected, c)) &&
           memcmp(expected.numbers, left->numbers, sizeof left->numbers) == 0;
}

static contents drain(void)
{
    contents left = {0};
    unsigned char message[LONGEST];

    while (left.count <= SLOTS && baton_queue_receive(&queue, message, BATON_NO_WAIT) == BATON_OK)
        left.numbers[left.count++] = number_in(message);
    return left;
}

static void check_either_order(void)
{
    contents left = drain();

    CHECK(happened(&left, &task, &handler, NULL) || happened(&left, &handler, &task, NULL));
}

static void check_handler_first(void)
{
    contents left = drain();

    CHECK_OK(task.status);
    CHECK(happened(&left, &handler, &task, NULL));
}

/* The task can come between the handler and the waiter, but then gets nothing. */
static void check_waiter_served(void)
{
    CHECK_EQ(unfinished(), 0);

    contents left = drain();

    CHECK_OK(waiter.status);
    CHECK(happened(&left, &handler, &waiter, &task) || happened(&left, &task, &waiter, &handler) ||
          happened(&left, &task, &handler, &waiter) ||
          (task.status != BATON_OK && happened(&left, &handler, &task, &waiter)));
}

/* ---- The scenes ---- */

static void sweep_pair(verb of_task, verb of_handler, void (*prepare)(void), void (*run)(void),
                       void (*check)(void))
{
    char subject[40], title[40];

    task.verb = of_task;
    handler.verb = of_handler;
    snprintf(subject, sizeof subject, "%zu of %zu, %zu bytes", filled, capacity, size);
    snprintf(title, sizeof title, "%s against %s", verb_names[of_task], verb_names[of_handler]);
    SWEEP(subject, title, prepare, run, handler_tries, check);
}

static void sweep_all_pairs(size_t bytes, size_t slots, size_t messages)
{
    size = bytes, capacity = slots, filled = messages;
    for (unsigned pair = 0; pair < VERBS * VERBS; pair++)
        sweep_pair(pair / VERBS, pair % VERBS, fill, task_tries, check_either_order);
}

TEST(two_calls_never_mix)
{
    sweep_all_pairs(LONGEST, 1, 0);
    sweep_all_pairs(LONGEST, 1, 1);
    sweep_all_pairs(LONGEST, 2, 1);
    sweep_all_pairs(LONGEST, 2, 2);
    sweep_all_pairs(16, 1, 1);
    sweep_all_pairs(4, 2, 1);
}

TEST(a_wait_ends_once_a_handler_allows_it)
{
    size = LONGEST, capacity = 2, filled = 0;
    for (verb put = SEND; put <= OVERWRITE; put++) {
        sweep_pair(RECEIVE, put, fill, task_waits, check_handler_first);
        sweep_pair(PEEK, put, fill, task_waits, check_handler_first);
    }
    filled = 2;
    sweep_pair(SEND, RECEIVE, fill, task_waits, check_handler_first);
    sweep_pair(SEND_TO_FRONT, RECEIVE, fill, task_waits, check_handler_first);
}

TEST(a_waiter_is_served_whole_and_in_its_turn)
{
    size = LONGEST, capacity = 1, filled = 0;
    for (waiter.verb = RECEIVE; waiter.verb <= PEEK; waiter.verb++) {
        sweep_pair(SEND, OVERWRITE, fill_and_start_waiter, task_tries, check_waiter_served);
        sweep_pair(RECEIVE, SEND, fill_and_start_waiter, task_tries, check_waiter_served);
    }
    filled = 1;
    for (waiter.verb = SEND; waiter.verb <= SEND_TO_FRONT; waiter.verb++) {
        sweep_pair(SEND, RECEIVE, fill_and_start_waiter, task_tries, check_waiter_served);
        sweep_pair(RECEIVE, RECEIVE, fill_and_start_waiter, task_tries, check_waiter_served);
    }
}
