/* The primitives' fast paths, for callers that don't have them inline. */

#include <baton/task.h>

#define baton_switch_inline baton_switch /* so that its frame is not under the whole wait */
#undef BATON_FAST
#define BATON_FAST BATON_KEPT_WHOLE
#include <baton/mutex.h>
#include <baton/pool.h>
#include <baton/queue.h>
#include <baton/sem.h>

BATON_FACT(deadline, baton_mutex_lock, 1);
BATON_FACT(deadline, baton_pool_alloc, 2);
BATON_FACT(deadline, baton_queue_receive, 2);
BATON_FACT(deadline, baton_sem_take, 1);
