/*
 * The logger's log, on a small flash that starts with any contents and may fail or lose power.
 *
 * The input gives the geometry, then each slot, then a series of steps.
 */

#include "fuzz.h"

#include "../../../apps/logger/log.h"

#include <setjmp.h>

#define MAGIC 0x676f4c42
#define SLOT_WORDS 16
#define MOST_SLOTS 20

/* What a slot starts as. */
enum {
    HEADER = 1,
    RECORD = 2,
    RAW = 3,
    KIND = 3,
    SEALED = 4, /* it gets the right checksum, which a fuzzer could not guess */
    ALTERED = 8 /* first, one word is replaced */
};

typedef union slot {
    uint32_t words[SLOT_WORDS];
    log_record record;
    struct {
        uint32_t magic, version;
        uint64_t position;
    } header;
} slot;

typedef struct listing {
    size_t count;
    log_position positions[MOST_SLOTS];
    log_record records[MOST_SLOTS];
} listing;

static slot flash[MOST_SLOTS];
static uint32_t sectors, per_sector, slots;
static log_store store;

/* ---- The flash ---- */

enum {
    WORKS,
    LOSES_POWER,
    FAILS,
    FAILS_SILENTLY
};

static struct {
    bool writable, backwards;
    int kind, words_before, times;
    uint32_t torn_bits;
    jmp_buf power_cut;
} fault;

static uint32_t *words_at(uint32_t offset, size_t size)
{
    CHECK(offset % 4 == 0 && size % 4 == 0 && offset + size <= slots * sizeof(slot));
    return (uint32_t *)flash + offset / 4;
}

/* With no `data`, it erases. A fault leaves one word half changed, and the rest as they were. */
static bool change(uint32_t *words, const uint32_t *data, size_t count)
{
    CHECK(fault.writable);
    for (size_t n = 0; n < count; n++) {
        size_t i = fault.backwards ? count - 1 - n : n;
        uint32_t wanted = data ? words[i] & data[i] : UINT32_MAX;

        if (fault.kind != WORKS && fault.words_before-- <= 0 && fault.times-- > 0) {
            words[i] ^= (words[i] ^ wanted) & fault.torn_bits;
            if (fault.kind == LOSES_POWER)
                longjmp(fault.power_cut, 1);
            return fault.kind == FAILS_SILENTLY && data;
        }
        words[i] = wanted;
    }
    return true;
}

bool flash_open(flash_geometry *geometry)
{
    *geometry = (flash_geometry){sectors, per_sector * sizeof(slot)};
    return true;
}

void flash_read(uint32_t offset, void *data, size_t size)
{
    memcpy(data, words_at(offset, size), size);
}

bool flash_erase(uint32_t offset)
{
    CHECK_EQ(offset % (per_sector * sizeof(slot)), 0);
    return change(words_at(offset, per_sector * sizeof(slot)), NULL, per_sector * SLOT_WORDS);
}

bool flash_program(uint32_t offset, const void *data, size_t size)
{
    uint32_t *words = words_at(offset, size);

    for (size_t i = 0; i < size / 4; i++)
        CHECK_EQ(words[i], UINT32_MAX);
    return change(words, data, size / 4);
}

/* ---- The format ---- */

static uint32_t model_checksum(const slot *s)
{
    static uint32_t table[256];
    uint32_t crc = UINT32_MAX;

    for (unsigned i = 0; !table[255]; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1) * 0xedb88320;
    }
    for (size_t i = 0; i < sizeof *s - 4; i++)
        crc = crc >> 8 ^ table[(crc ^ ((const uint8_t *)s)[i]) & 0xff];
    return ~crc;
}

static bool is_header(const slot *s)
{
    return s->header.magic == MAGIC && s->record.checksum == model_checksum(s);
}

static bool holds_record(log_position position)
{
    log_position start = position - position % per_sector;
    const slot *header = &flash[start % slots], *s = &flash[position % slots];

    return position != start && is_header(header) && header->header.position == start &&
           s->record.count >= 1 && s->record.count <= LOG_SAMPLES_PER_RECORD &&
           s->record.checksum == model_checksum(s);
}

static uint32_t take_word(input *in)
{
    uint32_t word = 0;

    for (int i = 0; i < 4; i++)
        word |= (uint32_t)take(in) << 8 * i;
    return word;
}

static slot take_slot(input *in, uint32_t index)
{
    static const uint64_t eras[] = {0, UINT32_MAX, INT64_MAX, UINT64_MAX};
    uint8_t flags = take(in);
    slot s = {0};

    if ((flags & KIND) == HEADER) {
        uint64_t lap = eras[flags >> 6] / slots + (int8_t)take(in);

        s.header.magic = MAGIC;
        s.header.version = LOG_VERSION;
        s.header.position = lap * slots + index;
    } else if ((flags & KIND) == RECORD) {
        s.record.time_ms = index;
        s.record.boot = flags >> 4;
        s.record.count = take(in);
    } else {
        for (int i = 0; i < SLOT_WORDS; i++)
            s.words[i] = (flags & KIND) == RAW ? take_word(in) : UINT32_MAX;
    }
    if (flags & ALTERED) {
        unsigned word = take(in) % SLOT_WORDS;

        s.words[word] = take_word(in);
    }
    if (flags & SEALED)
        s.record.checksum = model_checksum(&s);
    return s;
}

/* ---- Properties ---- */

static bool same(const log_record *a, const log_record *b)
{
    return memcmp(a, b, offsetof(log_record, checksum)) == 0;
}

/* The reader gives the whole records of the latest lap of sectors, in order, and nothing else. */
static listing list(void)
{
    log_position limit = (store.end + per_sector - 1) / per_sector * per_sector, position = 0;
    listing all = {0};
    log_record record;

    for (log_position at = limit > slots ? limit - slots : 0; at < store.end; at++) {
        if (holds_record(at)) {
            CHECK(log_read(&store, &position, &record));
            CHECK_EQ(position, at + 1);
            CHECK(same(&record, &flash[at % slots].record));
            all.positions[all.count] = at;
            all.records[all.count++] = record;
        }
    }
    CHECK(!log_read(&store, &position, &record));
    return all;
}

static void check_find_last(uint32_t count)
{
    listing all = list();
    log_position position = log_find_last(&store, count);
    log_record record;

    for (size_t i = count < all.count ? all.count - count : 0; i < all.count; i++)
        CHECK(log_read(&store, &position, &record) && same(&record, &all.records[i]));
    CHECK(!log_read(&store, &position, &record));
}

/* All that was there still is, unless the log has come round to its sector at `reach`. */
static void check_kept(const listing *before, log_position reach)
{
    listing after = list();

    for (size_t i = 0; i < before->count; i++) {
        size_t j = 0;

        if (before->positions[i] / per_sector + sectors <= reach / per_sector)
            continue;
        while (j < after.count && after.positions[j] != before->positions[i])
            j++;
        CHECK(j < after.count && same(&after.records[j], &before->records[i]));
    }
}

static void reopen(void)
{
    CHECK(log_open(&store) == NULL);

    listing all = list();

    CHECK_EQ(store.boot, all.count ? all.records[all.count - 1].boot + 1 : 1);
}

static void append(uint8_t step, input *in)
{
    static log_record record;
    listing before = list();

    record = (log_record){.time_ms = in->size, .count = 1 + step % LOG_SAMPLES_PER_RECORD};
    fault.kind = step >> 6;
    if (fault.kind != WORKS) {
        fault.backwards = step & 32;
        fault.times = 1 + (step >> 3 & 3);
        fault.words_before = take(in);
        fault.torn_bits = take(in) * 0x01010101u;
    }

    if (setjmp(fault.power_cut)) {
        log_position reach = store.end;

        fault.writable = false;
        reopen();
        check_kept(&before, reach);
        return;
    }
    fault.writable = true;

    bool appended = log_append(&store, &record);

    fault.writable = false;
    check_kept(&before, store.end - appended);
    if (appended) {
        listing after = list();

        CHECK_EQ(record.boot, store.boot);
        CHECK(after.count && same(&after.records[after.count - 1], &record));
    } else {
        CHECK(fault.kind != WORKS || store.end > INT64_MAX);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input in = {data, size};
    uint8_t shape = take(&in);
    bool later_format = false;

    sectors = 2 + shape % 3;
    per_sector = 2 + shape / 3 % 4;
    slots = sectors * per_sector;
    for (uint32_t i = 0; i < slots; i++) {
        flash[i] = take_slot(&in, i);
        if (i % per_sector == 0 && is_header(&flash[i]))
            later_format |= flash[i].header.version != LOG_VERSION;
    }
    if (later_format) {
        CHECK(log_open(&store) != NULL);
        return 0;
    }

    reopen();
    for (int steps = 0; steps < 24 && in.size; steps++) {
        uint8_t step = take(&in);

        if (step < 16) {
            check_find_last(step);
        } else if (step < 32) {
            listing before = list();

            reopen();
            check_kept(&before, 0);
        } else {
            append(step, &in);
        }
    }
    return 0;
}
