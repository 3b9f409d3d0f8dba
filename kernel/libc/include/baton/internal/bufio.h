/* Internal: what FDEV_SETUP_BUFIO names, in place of picolibc's functions. See buffered.c. */
#ifndef BATON_INTERNAL_BUFIO_H
#define BATON_INTERNAL_BUFIO_H

#include <baton/internal/base.h>

#include <stdio.h>

BATON_BEGIN_DECLS

int baton_bufio_put(char character, FILE *stream);
int baton_bufio_get(FILE *stream);

#define __bufio_put baton_bufio_put
#define __bufio_get baton_bufio_get

BATON_END_DECLS

#endif
