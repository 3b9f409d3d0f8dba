/* What the fuzz targets share. */
#ifndef FUZZ_H
#define FUZZ_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each target defines it. It aborts if a property doesn't hold. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void check_equal(const char *file, int line, const char *what, long long actual,
                               long long expected)
{
    if (actual != expected) {
        fprintf(stderr, "%s:%d: %s is %lld, expected %lld\n", file, line, what, actual, expected);
        abort();
    }
}

#define CHECK_EQ(actual, expected) check_equal(__FILE__, __LINE__, #actual, actual, expected)
#define CHECK(condition) check_equal(__FILE__, __LINE__, #condition, !!(condition), true)

typedef struct input {
    const uint8_t *data;
    size_t size;
} input;

/* Gives 0 once the input is used up. */
static inline uint8_t take(input *in)
{
    return in->size ? (in->size--, *in->data++) : 0;
}

/* A copy on the heap, where AddressSanitizer sees any access beyond it. */
static inline void *exact_copy(const void *data, size_t size)
{
    return memcpy(malloc(size), data, size);
}

#endif
