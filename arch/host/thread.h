/* What is per task in libc: errno, the program's thread-local variables and the FP environment. */
#ifndef BATON_HOST_THREAD_H
#define BATON_HOST_THREAD_H

#include <stddef.h>

typedef struct baton_host_thread baton_host_thread;

size_t baton_host_thread_size(void);

/* Makes fresh state in `memory`, which has that size. */
baton_host_thread *baton_host_make_thread(void *memory);

/* Saves the state in use, and loads that of `next`. Returns where the former was saved. */
baton_host_thread *baton_host_switch_thread(baton_host_thread *next);

#endif
