/* The host's libc: main runs as a task, and the standard streams are the kernel's console. */

#include "../../kernel/service/console.h"

#include <baton/internal/port.h>

#include <errno.h>
#include <stdio.h>
#include <time.h>

/* The linker sends libc's call of main to the first, and the second to the real one. */
int __wrap_main(int argc, char **argv);
int __real_main(int argc, char **argv);

/* Likewise for every call of exit. */
BATON_NORETURN void __wrap_exit(int status);
BATON_NORETURN void __real_exit(int status);

static int argument_count;
static char **arguments;

static ssize_t read_console(void *unused, char *buffer, size_t size)
{
    size_t count;

    (void)unused;
    if (baton_console_read(buffer, size, &count, BATON_FOREVER) == BATON_OK)
        return (ssize_t)count;
    errno = ECANCELED;
    return -1;
}

static ssize_t write_console(void *unused, const char *text, size_t size)
{
    (void)unused;
    for (size_t i = 0; i < size; i++)
        baton_console_put_text(text[i]);
    return (ssize_t)size;
}

static FILE *open_console(const char *mode)
{
    FILE *file = fopencookie(NULL, mode,
                             (cookie_io_functions_t){.read = read_console, .write = write_console});

    setvbuf(file, NULL, _IONBF, 0);
    return file;
}

int __wrap_main(int argc, char **argv)
{
    argument_count = argc;
    arguments = argv;
    baton_boot();
}

int baton_port_run_program(void)
{
    stdin = open_console("r");
    stdout = open_console("w");
    __wrap_exit(__real_main(argument_count, arguments));
}

void __wrap_exit(int status)
{
    __real_exit(baton_exit_status(status));
}

__attribute__((destructor(101))) static void finish(void)
{
    baton_finish_program();
}

/* glibc's asks the real clock directly. */
time_t time(time_t *result)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);
    if (result)
        *result = now.tv_sec;
    return now.tv_sec;
}
