/* Has a stream that FDEV_SETUP_BUFIO makes get its lock when it is first used. */
#ifndef BATON_LIBC_STDIO_BUFIO_H
#define BATON_LIBC_STDIO_BUFIO_H

#pragma GCC system_header
#include_next <stdio-bufio.h>

#include <baton/internal/bufio.h>

#endif
