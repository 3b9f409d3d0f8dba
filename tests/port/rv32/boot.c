/*
 * Start-up. An emulator's RAM starts as zeros, which would hide a crt0 that does too little, so the
 * first boot only spoils all that crt0 must set up, and resets.
 */

#include "test.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define SPOILED 0x600db007

extern char __data_start[], __bss_end[], __heap_start[], __heap_end[], baton_irq_stack_top[];

static volatile uint32_t marker __attribute__((section(".noinit")));
static volatile char small_data = 1, small_zero, odd_data[13] = "initial text", odd_zero[37];
static volatile double wide_data = 2.5;
static _Thread_local volatile _Alignas(64) char aligned_local[3] = "ab";
static _Thread_local volatile _Alignas(128) short aligned_zero;
static volatile int constructed;

#define SECTION(name) __attribute__((section(name)))

/* Sections of the firmware's own. Only assembly can make one that has no contents. */
static volatile _Alignas(64) char own_data[5] SECTION(".own_data") = "data";
static volatile _Alignas(32) char own_zero[9] SECTION(".own_zero");
extern volatile char own_empty[7];
__asm__(
    ".pushsection .own_empty, \"aw\", @nobits\n.globl own_empty\nown_empty: .space 7\n.popsection");
static const _Alignas(32) char own_constant[] SECTION(".own_constant") = "constant";
static int set[] SECTION("own_set") __attribute__((used)) = {4, 5};
extern int __start_own_set[], __stop_own_set[];

static SECTION(".own_code") __attribute__((noinline)) int twice(int number)
{
    return 2 * number;
}

__attribute__((constructor(200))) static void spoil_memory(void)
{
    if (marker != SPOILED) {
        marker = SPOILED;
        baton_critical_begin();
        /* From the handlers' thread-local data to the end of .bss. */
        for (volatile char *byte = baton_irq_stack_top; byte != __bss_end; byte++)
            *byte = (char)0xa5;
        baton_board_reset();
    }
    constructed = constructed * 10 + 1;
}

__attribute__((constructor)) static void construct_last(void)
{
    constructed = constructed * 10 + 2;
}

TEST(data_is_copied_bss_is_cleared_and_noinit_is_kept)
{
    EXPECT_EQ(marker, SPOILED);
    EXPECT(small_data == 1 && small_zero == 0 && wide_data * 2 == 5);
    EXPECT_TEXT((const char *)odd_data, "initial text");
    for (size_t i = 0; i < sizeof odd_zero; i++)
        EXPECT_EQ(odd_zero[i], 0);
    for (const char *word = __data_start; word != __bss_end; word += 4)
        EXPECT(*(const uint32_t *)word != 0xa5a5a5a5);
}

static bool is_set_up(const volatile void *address)
{
    return (uintptr_t)address >= (uintptr_t)__data_start &&
           (uintptr_t)address < (uintptr_t)__bss_end;
}

TEST(a_section_of_the_firmwares_own_is_placed_by_its_flags_and_set_up)
{
    int (*volatile function)(int) = twice;
    const char *volatile constant = own_constant;

    EXPECT(is_set_up(own_data) && is_set_up(own_zero) && is_set_up(own_empty) && is_set_up(set));
    EXPECT(!is_set_up(constant) && !is_set_up((void *)function));
    EXPECT_TEXT((const char *)own_data, "data");
    EXPECT_TEXT(constant, "constant");
    EXPECT_EQ(own_zero[8] | own_empty[6], 0);
    EXPECT_EQ(function(__start_own_set[1]), 10);
    EXPECT_EQ(__stop_own_set - __start_own_set, 2);
}

TEST(constructors_ran_once_in_order_of_priority)
{
    EXPECT_EQ(constructed, 12);
}

static void check_thread_locals(void *unused)
{
    void *volatile addresses[] = {(void *)aligned_local, (void *)&aligned_zero};

    (void)unused;
    EXPECT((uintptr_t)addresses[0] % 64 == 0 && (uintptr_t)addresses[1] % 128 == 0);
    EXPECT(aligned_local[0] == 'a' && aligned_local[1] == 'b' && aligned_zero == 0 && errno == 0);
    aligned_local[0] = 'x';
    aligned_zero = 1;
}

static int check_in_task(void *unused)
{
    check_thread_locals(unused);
    return 0;
}

TEST(thread_locals_have_their_values_and_alignment_everywhere)
{
    check_thread_locals(NULL);
    in_handler(check_thread_locals, NULL);
    join(spawn(check_in_task, NULL, NORMAL));
}

TEST(the_heap_lies_above_the_data_and_has_an_end)
{
    char *block = malloc(100);
    void *volatile too_large = malloc((size_t)(__heap_end - __heap_start));

    EXPECT(block >= (char *)__bss_end && block < (char *)__heap_end);
    EXPECT(!too_large);
    free(too_large);
    free(block);
}
