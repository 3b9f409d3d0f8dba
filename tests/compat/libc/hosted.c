/* The functions whose working depends on Baton, in firmware that has no files of its own. */

#include "test.h"

#include <errno.h>
#include <fenv.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
#include <tina.h>
#include <uchar.h>
#include <unistd.h>
#include <wchar.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define EXPECT_FAILURE(condition, error)                                                           \
    do {                                                                                           \
        errno = 0;                                                                                 \
        EXPECT(condition);                                                                         \
        EXPECT_EQ(errno, error);                                                                   \
    } while (0)

TEST(without_a_file_system_each_call_fails_and_says_why)
{
    fpos_t position;

    EXPECT_FAILURE(!fopen("a", "w"), ENOSYS);
    EXPECT_FAILURE(!tmpfile(), ENOSYS);
    EXPECT_FAILURE(remove("a") != 0, ENOSYS);
    EXPECT_FAILURE(rename("a", "b") != 0, ENOSYS);
    EXPECT_FAILURE(fgetpos(stdin, &position) != 0, ESPIPE);
    EXPECT_FAILURE(write(3, "x", 1) == -1, EBADF);
    EXPECT_FAILURE(system("ls") == -1, ENOSYS);
    EXPECT_EQ(system(NULL), 0);
    EXPECT(!freopen("a", "r", stdin) && !getenv("HOME"));

    char *name = tmpnam(NULL);

    EXPECT(!name || !*name);
}

TEST(the_console_is_flushed_and_written_by_its_descriptor)
{
    EXPECT_EQ(write(STDOUT_FILENO, "# written\n", 10), 10);
    EXPECT_EQ(fflush(NULL), 0);
    EXPECT_EQ(fflush(stdout), 0);
}

TEST(the_clocks_and_the_calendar_count_from_power_on)
{
    clock_t before = clock();
    char text[32];

    baton_sleep_ms(61000);
    EXPECT_RANGE(clock() - before, 61 * CLOCKS_PER_SEC, 61.001 * CLOCKS_PER_SEC);

    time_t now = time(NULL);

    EXPECT_EQ(mktime(localtime(&now)), 61);
    strftime(text, sizeof text, "%F %T", gmtime(&now));
    EXPECT_TEXT(text, "1970-01-01 00:01:01");
}

static int raise_interrupt(void *unused)
{
    (void)unused;
    return raise(SIGINT);
}

TEST(a_signal_handler_serves_every_task_once)
{
    EXPECT(signal(SIGINT, note) == SIG_DFL);
    EXPECT_EQ(join(spawn(raise_interrupt, NULL, NORMAL)), 0);
    EXPECT_NOTES(((char[]){SIGINT, 0}));
    EXPECT(signal(SIGINT, SIG_IGN) == SIG_DFL);
    EXPECT_EQ(raise(SIGINT), 0);
    EXPECT_FAILURE(signal(32, note) == SIG_ERR, EINVAL);
    EXPECT_FAILURE(raise(-1) != 0, EINVAL);
}

TEST(the_only_locale_is_c)
{
    EXPECT_TEXT(setlocale(LC_ALL, NULL), "C");
    setlocale(LC_ALL, "de_DE"); /* some releases of picolibc take any name */
    EXPECT_TEXT(localeconv()->decimal_point, ".");
}

TEST(characters_convert_to_each_width_and_back)
{
    mbstate_t state = {0};
    char16_t short_one = 0;
    char32_t long_one = 0;
    char bytes[16] = "";

    EXPECT_EQ(mbrtoc16(&short_one, "a", 1, &state), 1);
    EXPECT_EQ(mbrtoc32(&long_one, "b", 1, &state), 1);
    EXPECT_EQ(c16rtomb(bytes, short_one, &state), 1);
    EXPECT_EQ(c32rtomb(bytes + 1, long_one, &state), 1);
    EXPECT_TEXT(bytes, "ab");
    EXPECT_FAILURE(c32rtomb(bytes, 0x20ac, &state) == (size_t)-1, EILSEQ);
}

TEST(wide_text_is_formatted_and_parsed)
{
    wchar_t text[12], *end;
    int number = 0;

    EXPECT_EQ(swprintf(text, COUNT(text), L"%d%%ls %s", 42, "ab"), 8);
    EXPECT_EQ(wcscmp(text, L"42%ls ab"), 0);
    EXPECT_EQ(swscanf(text, L"%d", &number), 1);
    EXPECT_EQ(number, 42);
    EXPECT_EQ(wcsftime(text, COUNT(text), L"%Y", gmtime(&(time_t){0})), 4);
    EXPECT_EQ(wcscmp(text, L"1970"), 0);
    EXPECT(wcstold(L" 2.5\x20ac", &end) == 2.5L && *end == 0x20ac);

    /* Either the whole of a wide argument is printed, or the call fails. */
    int length = swprintf(text, COUNT(text), L"%5ls", L"wide");

    EXPECT(length == 5 ? wcscmp(text, L" wide") == 0 : length == -1 && errno == ENOSYS);
}

#if defined(FE_UPWARD) && !defined(__riscv_zfinx) /* picolibc's <fenv.h> needs F */

static int report_rounding(void *unused)
{
    (void)unused;
    return fegetround();
}

TEST(a_thread_starts_with_its_creators_rounding_and_a_task_with_the_default)
{
    thrd_t thread;
    int rounding = -1;

    fesetround(FE_UPWARD);
    EXPECT_EQ(thrd_create(&thread, report_rounding, NULL), thrd_success);
    EXPECT_EQ(join(spawn(report_rounding, NULL, NORMAL)), FE_TONEAREST);
    thrd_join(thread, &rounding);
    EXPECT_EQ(rounding, fegetround());
    fesetround(FE_TONEAREST);
}

#endif
