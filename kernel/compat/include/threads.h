/* C11's <threads.h>. It stands in front of the C library's, where that has one. */
#ifndef BATON_THREADS_H
#define BATON_THREADS_H

#include <machine/_threads.h>
#include <time.h>

BATON_BEGIN_DECLS

/* In C23 and C++ it is a keyword. */
#if !defined(__cplusplus) && __STDC_VERSION__ < 202311L
#define thread_local _Thread_local
#endif

typedef int (*thrd_start_t)(void *);
typedef void (*tss_dtor_t)(void *);

enum {
    mtx_plain = 1,
    mtx_recursive = 2,
    mtx_timed = 4
};
enum {
    thrd_busy = 1,
    thrd_error,
    thrd_nomem,
    thrd_success,
    thrd_timedout
};

void call_once(once_flag *flag, void (*function)(void));

int cnd_init(cnd_t *cond);
void cnd_destroy(cnd_t *cond);
int cnd_signal(cnd_t *cond);
int cnd_broadcast(cnd_t *cond);
int cnd_wait(cnd_t *cond, mtx_t *mutex);
int cnd_timedwait(cnd_t *cond, mtx_t *mutex, const struct timespec *time);

int mtx_init(mtx_t *mutex, int type);
void mtx_destroy(mtx_t *mutex);
int mtx_lock(mtx_t *mutex);
int mtx_trylock(mtx_t *mutex);
int mtx_timedlock(mtx_t *mutex, const struct timespec *time);
int mtx_unlock(mtx_t *mutex);

int thrd_create(thrd_t *id, thrd_start_t function, void *argument);
int thrd_join(thrd_t id, int *result);
int thrd_detach(thrd_t id);
BATON_NORETURN void thrd_exit(int result);
thrd_t thrd_current(void);
int thrd_equal(thrd_t a, thrd_t b);
int thrd_sleep(const struct timespec *duration, struct timespec *remaining);
void thrd_yield(void);

int tss_create(tss_t *key, tss_dtor_t destructor);
void tss_delete(tss_t key);
void *tss_get(tss_t key);
int tss_set(tss_t key, void *value);

BATON_END_DECLS

#endif
