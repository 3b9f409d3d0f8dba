/* The types of C11's <threads.h>. */
#ifndef BATON_MACHINE_THREADS_H
#define BATON_MACHINE_THREADS_H

#include <baton/cond.h>

BATON_BEGIN_DECLS

typedef baton_task *thrd_t;
typedef baton_cond cnd_t;
typedef struct baton_tss_key *tss_t;

typedef struct {
    baton_mutex mutex;
    unsigned extra_locks;
    bool recursive;
    uint16_t seal;
} mtx_t;

typedef struct {
    baton_mutex mutex;
    bool done;
} once_flag;

/* clang-format off */
#ifdef __cplusplus
#define ONCE_FLAG_INIT {}
#else
#define ONCE_FLAG_INIT {.done = false}
#endif
/* clang-format on */

#define TSS_DTOR_ITERATIONS 4

/** Sets the bytes of stack that thrd_create() takes from the heap. It is 4,096 at boot. */
void baton_thrd_set_stack_size(size_t size);

BATON_END_DECLS

#endif
