/* The logger's driver and log, on the simulated chip. */

#include "bus.h"
#include "chip.h"
#include "log.h"
#include "test.h"

#include <string.h>

#define PER_SECTOR (CHIP_SECTOR_SIZE / sizeof(log_record) - 1)

static log_store store;

static log_record make_record(uint32_t number)
{
    log_record record = {.first_sample = number, .count = LOG_SAMPLES_PER_RECORD};

    for (int i = 0; i < LOG_SAMPLES_PER_RECORD; i++)
        record.values[i] = (int16_t)(number * 7919 + i * 257);
    return record;
}

static bool append(uint32_t number)
{
    log_record record = make_record(number);

    return log_append(&store, &record);
}

static void start_with(uint32_t records)
{
    chip = (chip_state){0};
    chip_restore_power();
    EXPECT(!log_open(&store));
    for (uint32_t number = 0; number < records; number++)
        EXPECT(append(number));
}

/* Expects whole records in order, and gives the set of their numbers. */
static uint64_t read_all(void)
{
    uint64_t found = 0;
    log_record record;

    for (log_position position = 0; log_read(&store, &position, &record);) {
        log_record expected = make_record(record.first_sample);

        EXPECT(memcmp(record.values, expected.values, sizeof record.values) == 0);
        EXPECT(record.first_sample < 63 && found >> record.first_sample == 0);
        found |= 1ull << record.first_sample % 64;
    }
    return found;
}

static uint64_t numbers(uint32_t from, uint32_t to)
{
    return (1ull << to) - (1ull << from);
}

TEST(a_full_log_gives_up_its_oldest_sector)
{
    start_with(CHIP_SECTORS * PER_SECTOR);
    EXPECT_EQ(read_all(), numbers(0, 28));
    EXPECT(append(28));
    EXPECT_EQ(read_all(), numbers(7, 29));
    EXPECT(!log_open(&store));
    EXPECT_EQ(read_all(), numbers(7, 29));
    EXPECT_EQ(store.boot, 2);
}

/* Each cut is followed by a second, a little way into the recovery, and then by an intact run. */
TEST(a_power_cut_in_any_operation_loses_no_stored_record_and_returns_no_torn_one)
{
    start_with(45);

    unsigned operations = chip.operations;

    EXPECT(operations > 800);
    for (unsigned cut = 1; cut <= operations; cut++) {
        uint64_t stored = 0, attempted = 0;
        uint32_t number = 0;

        start_with(0);
        for (int boot = 0; boot < 3; boot++, number++) {
            chip.cut_at = boot == 0 ? cut : boot == 1 ? chip.operations + 1 + cut % 40 : 0;
            for (int i = 0; chip_has_power() && (chip.cut_at || i < 3); i++, number++) {
                attempted |= 1ull << number;
                stored |= (uint64_t)(append(number) && chip_has_power()) << number;
            }
            chip_restore_power();
            EXPECT(!log_open(&store));

            /* The ring keeps three sectors at the least, and each cut can waste a slot of them. */
            uint64_t found = read_all(), recent = ~0ull << (number > 19 ? number - 19 : 0);

            EXPECT_EQ(found & stored & recent, stored & recent);
            EXPECT_EQ(found & ~attempted, 0);
        }
        EXPECT_EQ(stored << 4 >> number, 7);
    }
}

static int count_milliseconds(void *unused)
{
    int count = 0;

    (void)unused;
    while (baton_sleep_ms(1) == BATON_OK)
        count++;
    return count;
}

static int append_one(void *number)
{
    return append(as_int(number));
}

TEST(less_urgent_tasks_run_during_an_erase_and_a_cancel_does_not_break_it_off)
{
    start_with(0);

    baton_task *counter = spawn(count_milliseconds, NULL, LOW),
               *writer = spawn(append_one, 0, HIGH);

    baton_sleep_ms(10);
    baton_task_cancel(writer);
    EXPECT_EQ(join(writer), true);
    baton_task_cancel(counter);
    EXPECT_RANGE(join(counter), CHIP_ERASE_MS - 10, CHIP_ERASE_MS + 20);
    EXPECT_EQ(read_all(), 1);
}

TEST(a_reader_waits_for_the_erase_of_its_own_sector_and_goes_on_with_the_next)
{
    log_position position = 0;
    log_record record;

    start_with(28);
    EXPECT(log_read(&store, &position, &record));
    spawn(append_one, as_pointer(28), HIGH);
    EXPECT(log_read(&store, &position, &record));
    EXPECT_EQ(record.first_sample, 7);
}

TEST(the_last_records_are_counted_across_sectors)
{
    log_record record;

    start_with(30);
    for (uint32_t count = 1; count < 40; count++) {
        log_position position = log_find_last(&store, count);

        EXPECT(log_read(&store, &position, &record));
        EXPECT_EQ(record.first_sample, count < 23 ? 30 - count : 7);
    }
}

TEST(a_worn_slot_is_passed_over)
{
    start_with(1);
    chip.stuck_offset = 2 * sizeof(log_record) + 24;
    EXPECT(append(1));
    EXPECT_EQ(read_all(), numbers(0, 2));
}

TEST(sectors_that_power_up_locked_are_unlocked_once_and_no_others_are)
{
    start_with(10);
    EXPECT_EQ(chip.unlocks, 0);
    chip.locked = (1u << CHIP_SECTORS) - 1;
    EXPECT(!log_open(&store));
    /* These go on in the second sector, and then erase the third. */
    for (uint32_t number = 10; number < 20; number++)
        EXPECT(append(number));
    EXPECT_EQ(read_all(), numbers(0, 20));
    EXPECT_EQ(chip.unlocks, 2);
}

TEST(a_sector_that_cannot_be_unlocked_is_a_failure)
{
    start_with(7);
    chip.locked_down = (1u << CHIP_SECTORS) - 1;
    EXPECT(!append(7));
    chip.locked_down = 0;
    EXPECT(append(8));
    EXPECT_EQ(read_all(), numbers(0, 7) | numbers(8, 9));
}

TEST(a_reset_in_the_middle_of_a_command_costs_no_record)
{
    static const struct {
        const char *name;
        uint8_t commands[2];
    } resets[] = {
        {"before a program's data", {0xff, 0x40}},
        {"before an erase is confirmed", {0xff, 0x20}},
        {"during an erase", {0x20, 0xd0}},
        {"with an error in the status", {0x20, 0xff}},
    };

    for (size_t i = 0; i < COUNT(resets); i++) {
        test_case = resets[i].name;
        start_with(7);
        for (int step = 0; step < 2; step++)
            bus_write(CHIP_SECTOR_SIZE, resets[i].commands[step] * 0x00010001u);
        EXPECT(!log_open(&store));
        EXPECT(append(7));
        EXPECT_EQ(read_all(), numbers(0, 8));
    }
}

TEST(a_failing_chip_is_reported_and_costs_no_older_record)
{
    start_with(7);
    chip.erase_fails = true;
    EXPECT(!append(7));
    chip.erase_fails = false;
    chip.never_ready = true;
    EXPECT(!append(8));
    chip.never_ready = false;
    EXPECT(append(9));
    EXPECT_EQ(read_all(), numbers(0, 7) | numbers(9, 10));
    chip.absent = true;
    EXPECT_TEXT(log_open(&store), "there is no CFI flash of two or more sectors");
}
