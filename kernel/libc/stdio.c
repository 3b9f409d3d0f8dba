/* picolibc's standard streams, on the console. */

#include "../service/console.h"

#include <errno.h>
#include <stdio.h>

static int put(char character, FILE *file)
{
    (void)file;
    baton_console_put_text(character);
    return (unsigned char)character;
}

static int get(FILE *file)
{
    int character = baton_console_get_text();

    (void)file;
    if (character >= 0)
        return character;
    errno = ECANCELED;
    return _FDEV_ERR;
}

static int flush(FILE *file)
{
    (void)file;
    baton_console_release();
    return 0;
}

/* Two streams, so that an error on input doesn't mark the output. */
static struct __file console_input = FDEV_SETUP_STREAM(NULL, get, NULL, _FDEV_SETUP_READ);
static struct __file console_output = FDEV_SETUP_STREAM(put, NULL, flush, _FDEV_SETUP_WRITE);

/* Weak, so that firmware can print somewhere else. */
BATON_ENTRY_POINT __attribute__((weak)) FILE *const stdin = &console_input;
BATON_ENTRY_POINT __attribute__((weak)) FILE *const stdout = &console_output;
BATON_ENTRY_POINT __attribute__((weak)) FILE *const stderr = &console_output;
