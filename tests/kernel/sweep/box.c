#include "box.h"

#include <string.h>

static baton_sem sem;

static void sem_reset(void)
{
    baton_sem_init(&sem, 0, TOKENS);
}
static baton_status sem_put(int token, baton_deadline deadline)
{
    (void)token, (void)deadline;
    return baton_sem_give(&sem);
}
static baton_status sem_take(receipt *r, baton_deadline deadline)
{
    (void)r;
    return baton_sem_take(&sem, deadline);
}
static baton_case sem_case(receipt *r)
{
    (void)r;
    return baton_case_sem_take(&sem);
}
static bool sem_is_empty(void)
{
    return !baton_sem_count(&sem);
}

#define ALL_FLAGS ((1u << TOKENS) - 1)

static baton_flags flags;

static void flags_reset(void)
{
    baton_flags_clear(&flags, ALL_FLAGS);
}
static baton_status flags_put(int token, baton_deadline deadline)
{
    (void)deadline;
    baton_flags_set(&flags, 1u << token);
    return BATON_OK;
}
static baton_status flags_take(receipt *r, baton_deadline deadline)
{
    return baton_flags_wait(&flags, ALL_FLAGS, BATON_FLAGS_CLEAR, r->words, deadline);
}
static baton_case flags_case(receipt *r)
{
    return baton_case_flags_wait(&flags, ALL_FLAGS, BATON_FLAGS_CLEAR, r->words);
}
static uint32_t flags_tokens(const receipt *r)
{
    return r->words[0];
}
static bool flags_is_empty(void)
{
    return !baton_flags_bits(&flags);
}

static const uint32_t messages[TOKENS][4] = {
    {0x11121314, 0x15161718, 1, 2}, {0x21222324, 0x25262728, 3, 4}, {0x31323334, 0x35363738, 5, 6}};

/* A torn message is no token. */
static uint32_t identify(const receipt *r, size_t size)
{
    for (int token = 0; token < TOKENS; token++) {
        if (memcmp(r->words, messages[token], size) == 0)
            return 1u << token;
    }
    return 0;
}

static baton_queue queue;

static void queue_reset(void)
{
    static uint32_t slots[2][4];

    memset(slots, 0, sizeof slots);
    baton_queue_init(&queue, slots, sizeof *slots, COUNT(slots));
}

static baton_status queue_put(int token, baton_deadline deadline)
{
    return baton_queue_send(&queue, messages[token], deadline);
}
static baton_status queue_take(receipt *r, baton_deadline deadline)
{
    return baton_queue_receive(&queue, r->words, deadline);
}
static baton_case queue_case(receipt *r)
{
    return baton_case_queue_receive(&queue, r->words);
}
static uint32_t queue_tokens(const receipt *r)
{
    return identify(r, sizeof *messages);
}
static bool queue_is_empty(void)
{
    return !baton_queue_count(&queue);
}

#define RECORD 3

static baton_stream stream;

/* The first record wraps around the end of the ring. */
static void stream_reset(void)
{
    static unsigned char bytes[2 * RECORD];
    unsigned char filler[sizeof bytes - 1] = {0};

    baton_stream_init(&stream, bytes, sizeof bytes);
    CHECK_OK(baton_stream_write(&stream, filler, sizeof filler, BATON_NO_WAIT));
    CHECK_OK(baton_stream_read(&stream, filler, sizeof filler, NULL, BATON_NO_WAIT));
}

static baton_status stream_put(int token, baton_deadline deadline)
{
    return baton_stream_write(&stream, messages[token], RECORD, deadline);
}
static baton_status stream_take(receipt *r, baton_deadline deadline)
{
    return baton_stream_read(&stream, r->words, RECORD, &r->count, deadline);
}
static baton_case stream_case(receipt *r)
{
    return baton_case_stream_read(&stream, r->words, RECORD, &r->count);
}
static baton_status record_take(receipt *r, baton_deadline deadline)
{
    return baton_stream_read_at_least(&stream, r->words, RECORD, RECORD, &r->count, deadline);
}
static baton_case record_case(receipt *r)
{
    return baton_case_stream_read_at_least(&stream, r->words, RECORD, RECORD, &r->count);
}
static uint32_t stream_tokens(const receipt *r)
{
    return r->count == RECORD ? identify(r, RECORD) : 0;
}
static bool stream_is_empty(void)
{
    return baton_stream_room(&stream) == 2 * RECORD;
}

static baton_pool pool;
static void *blocks[TOKENS];

static void pool_reset(void)
{
    static unsigned char storage[BATON_POOL_STORAGE_SIZE(4, 4, TOKENS)];

    baton_pool_init(&pool, storage, 4, 4, TOKENS);
    for (int token = 0; token < TOKENS; token++)
        CHECK_OK(baton_pool_alloc(&pool, &blocks[token], BATON_NO_WAIT));
}

static baton_status pool_put(int token, baton_deadline deadline)
{
    (void)deadline;
    baton_pool_free(&pool, blocks[token]);
    return BATON_OK;
}
static baton_status pool_take(receipt *r, baton_deadline deadline)
{
    return baton_pool_alloc(&pool, &r->block, deadline);
}
static baton_case pool_case(receipt *r)
{
    return baton_case_pool_alloc(&pool, &r->block);
}
static bool pool_is_empty(void)
{
    return !pool.free;
}

static uint32_t pool_tokens(const receipt *r)
{
    for (int token = 0; token < TOKENS; token++) {
        if (r->block == blocks[token])
            return 1u << token;
    }
    return 0;
}

const box sem_box = {"semaphore", sem_reset, sem_put, sem_take, sem_case, .is_empty = sem_is_empty};
const box flags_box = {"flags",
                       flags_reset,
                       flags_put,
                       flags_take,
                       flags_case,
                       flags_tokens,
                       .is_empty = flags_is_empty};
const box queue_box = {"queue",    queue_reset,  queue_put,      queue_take,
                       queue_case, queue_tokens, queue_is_empty, .holds_two = true};
const box stream_box = {"stream",    stream_reset,  stream_put,      stream_take,
                        stream_case, stream_tokens, stream_is_empty, .holds_two = true};
const box record_box = {"whole records", stream_reset,  stream_put,      record_take,
                        record_case,     stream_tokens, stream_is_empty, .holds_two = true};
const box pool_box = {
    "pool", pool_reset, pool_put, pool_take, pool_case, pool_tokens, .is_empty = pool_is_empty};
