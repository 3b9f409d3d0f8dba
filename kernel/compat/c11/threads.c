/* C11 threads and their storage. A thread is a task, with its stack on the heap. */

#include <threads.h>

#include "../../task/task.h"

#include <baton/coro.h>
#include <baton/internal/port.h>

#include <errno.h>
#include <stdlib.h>

/* It lies above its stack, in the same allocation, where an overrun doesn't reach it. */
typedef struct thread {
    baton_task task;
    thrd_start_t function;
    void *memory;
} thread;

/* A key is freed when it has been deleted and no thread has a slot for it. */
struct baton_tss_key {
    tss_dtor_t destructor;
    unsigned references;
};

typedef struct slot {
    struct slot *next;
    tss_t key;
    void *value;
} slot;

static size_t stack_size = 4096;
static _Thread_local slot *slots;

/* A detached thread can't free the stack that it is ending on, so the next to come by does. */
static void *abandoned;

/* ---- Thread-specific storage ---- */

static void release_key(tss_t key)
{
    if (--key->references == 0)
        free(key);
}

BATON_FACT(takes, tss_destructor, tss_create, 1);
BATON_FACT(calls, baton_tss_destroy, tss_destructor);
static bool baton_tss_destroy(void)
{
    bool ran = false;

    for (slot *s = slots; s; s = s->next) {
        void *value = s->value;

        if (value && s->key->destructor) {
            s->value = NULL;
            s->key->destructor(value);
            ran = true;
        }
    }
    return ran;
}

static void free_slots(void)
{
    for (int round = 0; round < TSS_DTOR_ITERATIONS && baton_tss_destroy(); round++)
        continue;
    while (slots) {
        slot *s = slots;

        slots = s->next;
        release_key(s->key);
        free(s);
    }
}

static slot *find_slot(tss_t key)
{
    slot *s = slots;

    while (s && s->key != key)
        s = s->next;
    return s;
}

static void baton_thrd_end(void);

BATON_KEPT_WHOLE int tss_create(tss_t *key, tss_dtor_t destructor)
{
    *key = malloc(sizeof **key);
    if (!*key)
        return thrd_error;
    **key = (struct baton_tss_key){destructor, 1};
    baton_task_exit_hook = baton_thrd_end;
    return thrd_success;
}

void tss_delete(tss_t key)
{
    key->destructor = NULL;
    release_key(key);
}

void *tss_get(tss_t key)
{
    slot *s = find_slot(key);

    return s ? s->value : NULL;
}

int tss_set(tss_t key, void *value)
{
    slot *s = find_slot(key);

    if (!key)
        return thrd_error;
    if (!s) {
        s = malloc(sizeof *s);
        if (!s)
            return thrd_error;
        *s = (slot){.next = slots, .key = key};
        slots = s;
        key->references++;
    }
    s->value = value;
    return thrd_success;
}

/* ---- Threads ---- */

BATON_FACT(takes, thread, thrd_create, 1);
BATON_FACT(calls, baton_thrd_run, thread);
static int baton_thrd_run(void *argument)
{
    return ((thread *)baton_task_self())->function(argument);
}

/* NULL for main and other native tasks, which own their storage. */
static void *memory_of(thrd_t task)
{
    return task->root.entry == baton_thrd_run ? ((thread *)task)->memory : NULL;
}

static bool is_detached(thrd_t task)
{
    REQUIRE_INTACT(baton_is_object(task) && baton_task_is_intact(task), "task", task);
    return task->life >= BATON_LIFE_DETACHED || (abandoned && memory_of(task) == abandoned);
}

static void abandon(void *memory)
{
    free(abandoned);
    abandoned = memory;
}

BATON_FACT(is, exit_hook, baton_thrd_end);
static void baton_thrd_end(void)
{
    baton_task *self = baton_task_self();

    free_slots();
    if (self->life >= BATON_LIFE_DETACHED)
        abandon(memory_of(self));
}

void baton_thrd_set_stack_size(size_t size)
{
    stack_size = size;
}

BATON_FACT(has_own_stack, thrd_create);
BATON_KEPT_WHOLE int thrd_create(thrd_t *id, thrd_start_t function, void *argument)
{
    size_t size = stack_size & -_Alignof(thread);

    abandon(NULL);

    char *memory = size <= SIZE_MAX - sizeof(thread) ? malloc(size + sizeof(thread)) : NULL;

    if (!memory)
        return thrd_nomem;

    thread *t = (thread *)(memory + size);

    baton_task_init(&t->task, "thread", memory, size);
    t->function = function;
    t->memory = memory;
    *id = &t->task;
    baton_task_exit_hook = baton_thrd_end;
    baton_task_spawn(&t->task, baton_thrd_run, argument, baton_task_self()->own_priority);
    baton_port_pass_on_float_state(&t->task.context);
    return thrd_success;
}

int thrd_join(thrd_t id, int *result)
{
    if (id == baton_task_self() || is_detached(id))
        return thrd_error;
    baton_shield_begin();
    baton_task_join(id, result, BATON_FOREVER);
    baton_shield_end();
    free(memory_of(id));
    return thrd_success;
}

int thrd_detach(thrd_t id)
{
    if (is_detached(id))
        return thrd_error;
    baton_task_detach(id);
    if (!baton_is_live(id))
        free(memory_of(id));
    return thrd_success;
}

void thrd_exit(int result)
{
    baton_task_exit(result);
}

thrd_t thrd_current(void)
{
    return baton_task_self();
}

int thrd_equal(thrd_t a, thrd_t b)
{
    return a == b;
}

int thrd_sleep(const struct timespec *duration, struct timespec *remaining)
{
    if (nanosleep(duration, remaining) == 0)
        return 0;
    return errno == EINTR ? -1 : -2;
}

void thrd_yield(void)
{
    baton_yield();
}
