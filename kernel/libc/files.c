/* Files, for firmware that has none: descriptors 0 to 2 are the console, and no other opens. */

#include "../service/console.h"
#include "libc.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static int fail(int error)
{
    errno = error;
    return -1;
}

static bool is_console(int descriptor)
{
    return descriptor >= STDIN_FILENO && descriptor <= STDERR_FILENO;
}

/* For open, unlink and rename. */
FALLBACK int baton_libc_unsupported(void)
{
    return fail(ENOSYS);
}

FALLBACK int baton_libc_close(int descriptor)
{
    return is_console(descriptor) ? 0 : fail(EBADF);
}

FALLBACK off_t baton_libc_lseek(int descriptor, off_t offset, int whence)
{
    (void)offset, (void)whence;
    return fail(is_console(descriptor) ? ESPIPE : EBADF);
}

FALLBACK ssize_t baton_libc_read(int descriptor, void *buffer, size_t size)
{
    if (descriptor != STDIN_FILENO)
        return fail(EBADF);
    if (baton_console_read(buffer, size, &size, BATON_FOREVER) != BATON_OK)
        return fail(ECANCELED);
    return (ssize_t)size;
}

FALLBACK ssize_t baton_libc_write(int descriptor, const void *data, size_t size)
{
    if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO)
        return fail(EBADF);
    for (size_t i = 0; i < size; i++)
        baton_console_put_text(((const char *)data)[i]);
    return (ssize_t)size;
}

FALLBACK int baton_libc_fgetpos(FILE *stream, fpos_t *position)
{
    long offset = ftell(stream);

    if (offset < 0)
        return -1;
    *position = offset;
    return 0;
}

FALLBACK int baton_libc_fsetpos(FILE *stream, const fpos_t *position)
{
    return fseek(stream, (long)*position, SEEK_SET);
}

/* Some releases of picolibc would claim that there is a shell, and then need fork(). */
REPLACEABLE int system(const char *command)
{
    return command ? fail(ENOSYS) : 0;
}
