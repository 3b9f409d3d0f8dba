/* The crash record. docs/debugging.md gives its format, which must stay readable. */

#include "../base/hooks.h"

#define MAGIC 0x6e746142 /* "Batn" */
#define VERSION 1

static struct record {
    uint32_t magic, version;
    baton_fault fault;
    uint32_t checksum; /* of all that comes before */
} record __attribute__((used, section(".noinit.baton_crash")));

_Static_assert(offsetof(struct record, checksum) == 192, "this is the layout of version 1");

/* The usual CRC-32, a bit at a time. */
static uint32_t checksum(void)
{
    uint32_t crc = UINT32_MAX;

    for (size_t i = 0; i < offsetof(struct record, checksum); i++) {
        crc ^= ((const uint8_t *)&record)[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
}

void baton_crash_save(const baton_fault *fault)
{
    record.magic = MAGIC;
    record.version = VERSION;
    record.fault = *fault;
    record.checksum = checksum();
}

bool baton_crash_read(baton_fault *fault)
{
    if (record.magic != MAGIC || record.version != VERSION || record.checksum != checksum())
        return false;
    *fault = record.fault;
    return true;
}

void baton_crash_clear(void)
{
    record.magic = 0;
}
