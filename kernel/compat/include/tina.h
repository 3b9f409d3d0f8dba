/*
 * The interface of Scott Lembcke's Tina coroutine library, on Baton's coroutines.
 *
 * TINA_IMPLEMENTATION, TINA_NO_CRT and TINA_WARN_STACK_SIZE are accepted and change nothing.
 */
#ifndef BATON_TINA_H
#define BATON_TINA_H

#include <baton/coro.h>
#include <baton/fault.h>

#include <stdlib.h> /* programs count on it, for free(coro->buffer) */

BATON_BEGIN_DECLS

typedef struct tina tina;

/** A body. `value` is that of the first resume or swap. */
typedef void *tina_func(tina *coro, void *value);

struct tina {
    tina_func *body;
    void *user_data;  /**< The user's, to read and write. */
    const char *name; /**< Likewise, but never NULL. Reports use it. */
    void *buffer;
    size_t size;
    bool completed;
    baton_coro *internal;
};

/** A copy of this stands for the current context, as the `from` of tina_swap(). */
extern const tina TINA_EMPTY;

/**
 * Builds a coroutine inside `buffer`, of any alignment, without starting it. If `buffer` is NULL it
 * allocates one, and the caller later calls free(coro->buffer).
 */
tina *tina_init(void *buffer, size_t size, tina_func *body, void *user_data);

/** Runs `coro` until it yields or returns, and gives that value. */
void *tina_resume(tina *coro, void *value);

/** Goes back from `coro`, the caller, to its resumer. Returns the value of the next resume. */
void *tina_yield(tina *coro, void *value);

/** Suspends the caller as `from`, and goes on in `to`. */
void *tina_swap(tina *from, tina *to, void *value);

#define _TINA_MAX_ALIGN ((size_t)16)

#ifndef _TINA_ASSERT
#define _TINA_ASSERT(condition, message)                                                           \
    do {                                                                                           \
        if (!(condition))                                                                          \
            baton_panic(message);                                                                  \
    } while (0)
#endif

BATON_END_DECLS

#include <baton/internal/tina_fast.h>

#endif
