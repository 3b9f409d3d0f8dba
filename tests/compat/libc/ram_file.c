/* A file system of one file, in a library of the firmware's own. Its writes block. */

#include "ram_file.h"

#include <baton/time.h>

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

char ram_file[RAM_FILE_SIZE];
static size_t position, length;

int open(const char *name, int flags, ...)
{
    (void)name;
    if (flags & O_TRUNC) {
        memset(ram_file, 0, sizeof ram_file);
        length = 0;
    }
    position = 0;
    return 3;
}

int close(int descriptor)
{
    return descriptor == 3 ? 0 : -1;
}

ssize_t read(int descriptor, void *buffer, size_t size)
{
    size_t left = length - position;

    (void)descriptor;
    size = size < left ? size : left;
    memcpy(buffer, ram_file + position, size);
    position += size;
    return (ssize_t)size;
}

ssize_t write(int descriptor, const void *data, size_t size)
{
    (void)descriptor;
    baton_sleep_ms(1);
    if (position + size >= sizeof ram_file)
        return -1;
    memcpy(ram_file + position, data, size);
    position += size;
    length = position > length ? position : length;
    return (ssize_t)size;
}

off_t lseek(int descriptor, off_t offset, int whence)
{
    (void)descriptor;
    position = offset + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position : length);
    return (off_t)position;
}
