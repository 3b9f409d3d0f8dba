/*
 * Contexts, on libc's context functions. A host's libc and sanitizers need far more stack than
 * firmware gives, so each context runs on one of the port's own and leaves the caller's untouched.
 */

#include "thread.h"

#include <baton/internal/port.h>
#include <baton/task.h>

#include <fenv.h>
#include <search.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

#define STACK_SIZE ((size_t)256 * 1024)
#define GUARD_SIZE ((size_t)64 * 1024)

/* These are there only under AddressSanitizer. */
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **saved, const void *bottom,
                                                          size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *saved, const void **bottom,
                                                           size_t *size);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t size);

typedef struct baton_host_frame {
    ucontext_t registers;
    struct stack *stack;
} frame;

typedef struct stack {
    const void *stands_for; /* the firmware's stack */
    unsigned char *bottom;
    void *(*coro_entry)(void *value);
    int (*task_entry)(void *value);
    frame first;
    max_align_t thread[];
} stack;

static void *stacks; /* a tree, by what each stands for */
static stack *in_use, *ended;
static bool ending;
static void *passed;
static fenv_t floats; /* setcontext() would bring back those from when the context was saved */

static int compare(const void *a, const void *b)
{
    uintptr_t x = (uintptr_t)((const stack *)a)->stands_for,
              y = (uintptr_t)((const stack *)b)->stands_for;

    return (x > y) - (x < y);
}

/* Firmware may drop a suspended coroutine, so reusing an original also reclaims its stack. */
static stack *stack_for(const void *original)
{
    stack **found = tfind(&(stack){.stands_for = original}, &stacks, compare);

    if (found)
        return *found;

    stack *new = malloc(sizeof *new + baton_host_thread_size());
    unsigned char *memory = mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (!new || memory == MAP_FAILED || mprotect(memory, GUARD_SIZE, PROT_NONE) != 0)
        baton_panic("the host has no memory for another stack");
    new->stands_for = original;
    new->bottom = memory + GUARD_SIZE;
    tsearch(new, &stacks, compare);
    return new;
}

static void forget_frames(const stack *s)
{
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(s->bottom, STACK_SIZE);
}

static void *arrive(void *sanitizer_state)
{
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(sanitizer_state, NULL, NULL);
    fesetenv(&floats);
    if (ended) {
        tdelete(ended, &stacks, compare);
        forget_frames(ended);
        munmap(ended->bottom - GUARD_SIZE, GUARD_SIZE + STACK_SIZE);
        free(ended);
        ended = NULL;
    }
    return passed;
}

static void start_coro(void)
{
    baton_coro_finish(in_use->coro_entry(arrive(NULL)));
}

static void start_task(void)
{
    baton_task_exit(in_use->task_entry(arrive(NULL)));
}

static stack *make(baton_context *context, void *bottom, void (*start)(void))
{
    stack *s = stack_for(bottom);

    forget_frames(s);
    s->first.stack = s;
    getcontext(&s->first.registers);
    s->first.registers.uc_stack = (stack_t){.ss_sp = s->bottom, .ss_size = STACK_SIZE};
    s->first.registers.uc_link = NULL;
    makecontext(&s->first.registers, start, 0);
    context->frame = &s->first;
    return s;
}

void baton_port_make_context(baton_context *context, void *bottom, void *top,
                             void *(*entry)(void *value))
{
    (void)top;
    make(context, bottom, start_coro)->coro_entry = entry;
}

void baton_port_make_task_context(baton_task_context *context, void *bottom, void *top,
                                  int (*entry)(void *value))
{
    stack *s = make(&context->base, bottom, start_task);

    (void)top;
    s->task_entry = entry;
    context->thread = baton_host_make_thread(s->thread);
}

size_t baton_port_task_overhead(void)
{
    return 0;
}

void baton_port_end_context(void)
{
    ending = true;
}

/* Not swapcontext(), which AddressSanitizer intercepts and warns of. */
void *baton_port_enter_coro(baton_context *from, baton_context *to, void *value)
{
    frame here = {.stack = in_use}, *there = to->frame;
    volatile bool back = false;
    void *sanitizer_state = NULL;

    from->frame = &here;
    getcontext(&here.registers);
    if (back)
        return arrive(sanitizer_state);
    back = true;
    to->frame = NULL;
    passed = value;
    fegetenv(&floats);
    ended = ending ? in_use : NULL;
    ending = false;
    in_use = there->stack;
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(ended ? NULL : &sanitizer_state, in_use->bottom, STACK_SIZE);
    setcontext(&there->registers);
    abort();
}

void baton_port_switch_task(baton_task_context *from, baton_task_context *to)
{
    if (to->diverted)
        baton_attention.for_.modes |= BATON_MODE_STOPPING;
    to->diverted = false;
    baton_host_locals = &to->locals;
    baton_host_switch_thread(to->thread);
    baton_port_enter_coro(&from->base, &to->base, to);
}

void baton_port_end_task(baton_task_context *next)
{
    baton_task_context discarded;

    baton_port_end_context();
    baton_port_switch_task(&discarded, next);
    abort();
}
