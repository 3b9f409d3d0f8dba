/*
 * Overruns one stack, for test_overruns.py. It reads "PLACE DEPTH FILL SEQUEL WHEN": where the
 * stack lies; how many bytes past its end are used; what is written; what comes next; and whether
 * that is "inside" the frame that is too large, or "after" it has returned.
 */

#include "witness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

#define STACK 1024
#define NOINLINE __attribute__((noinline))

/* Each is the first letter of its word. */
enum {
    ZEROS = 'z',
    ONES = 'o',
    ADDRESSES = 'a',
    CALLS = 'c',
    SPARSE = 's'
};
enum {
    YIELD = 'y',
    BLOCK = 'b',
    EXIT = 'e',
    INTERRUPT = 'i',
    NOTHING = 'n'
};

/* It is passed by value, in registers, since the overrun may destroy any variable. */
typedef struct plan {
    int depth;
    char fill, sequel;
    bool inside;
} plan;

BATON_TASK_DEFINE(victim, STACK);
BATON_TASK_DEFINE(peer, STACK);
BATON_CORO_DEFINE(parser, STACK);

static plan wanted;

static void ignore(void *unused)
{
    (void)unused;
}

static void interrupt(baton_irq_handler *handler)
{
    baton_irq_attach(BATON_IRQ_SOFTWARE, handler, NULL);
    baton_irq_enable(BATON_IRQ_SOFTWARE);
    baton_irq_raise_software();
}

static NOINLINE void go_on(char sequel)
{
    if (sequel == YIELD) {
        baton_yield();
    } else if (sequel == BLOCK) {
        wait_for_ever(NULL);
    } else if (sequel == EXIT) {
        baton_task_exit(0);
    } else if (sequel == INTERRUPT) {
        /* With no scheduling point to come, only the timer's interrupt can find it. */
        interrupt(ignore);
        for (baton_deadline end = baton_after_ms(50); !baton_deadline_has_passed(end);) {
            for (volatile int i = 0; i < 500; i++)
                continue;
        }
        puts("no report");
        exit(0);
    }
}

static uintptr_t find_the_end(void)
{
    return (uintptr_t)baton_coro_self()->stack.canary;
}

static NOINLINE void recurse(uintptr_t lowest, plan p)
{
    volatile uintptr_t words[4] = {lowest, 1, 2, 3};

    if ((uintptr_t)words > lowest)
        recurse(lowest, p);
    else if (p.inside)
        go_on(p.sequel);
    words[0]++;
}

static NOINLINE void fill_one_frame(uintptr_t lowest, plan p)
{
    /* Too long by this frame, whose size only the compiler knows. */
    volatile uintptr_t array[((uintptr_t)__builtin_frame_address(0) - lowest) / sizeof(uintptr_t)];
    size_t first = (lowest - (uintptr_t)array) / sizeof *array;
    size_t count = sizeof array / sizeof *array;

    /* Zeros go upwards, as memset() writes them, and so come to a guard last. */
    for (size_t i = first; p.fill == ZEROS && i < count; i++)
        array[i] = 0;
    for (size_t i = count; (p.fill == ONES || p.fill == ADDRESSES) && i-- > first;)
        array[i] = p.fill == ONES ? UINTPTR_MAX : (uintptr_t)&array[count - 1];
    if (p.fill == SPARSE)
        array[first] = 1;
    if (p.inside)
        go_on(p.sequel);
    array[count - 1] = 0;
}

static void overrun(plan p, uintptr_t end)
{
    /* So that a yield has someone to switch to. */
    if (!baton_in_handler())
        baton_task_spawn(&peer, wait_for_ever, NULL, BATON_PRIORITY_NORMAL);
    if (p.fill == CALLS)
        recurse(end - p.depth, p);
    else
        fill_one_frame(end - p.depth, p);
    /* To end by returning is the other way to exit. */
    if (p.sequel != EXIT)
        go_on(p.sequel);
}

static int in_task(void *unused)
{
    plan p = wanted;

    overrun(p, find_the_end());
    return p.sequel == EXIT ? 0 : wait_for_ever(unused);
}

static void *in_coro(void *unused)
{
    plan p = wanted;

    overrun(p, find_the_end());
    return p.sequel == EXIT ? NULL : baton_coro_yield(unused);
}

static void in_handler(void *unused)
{
    (void)unused;
    overrun(wanted, find_the_end());
}

static void resume(baton_coro *coro)
{
    baton_coro_prepare(coro, in_coro);
    baton_coro_resume(coro, NULL);
}

static void resume_in_handler(void *unused)
{
    (void)unused;
    resume(&parser);
}

static void spawn_on(baton_task *task, const char *name, void *stack, baton_task_entry *entry)
{
    baton_task_init(task, name, stack, STACK);
    baton_task_spawn(task, entry, NULL, BATON_PRIORITY_NORMAL);
}

static void resume_on(baton_coro *coro, void *stack)
{
    baton_coro_init(coro, "parser", stack, STACK);
    resume(coro);
}

/* A handler can't yield, block or exit, so the task under it does. */
static void interrupt_and_go_on(baton_irq_handler *handler)
{
    char sequel = wanted.sequel;

    wanted.sequel = NOTHING;
    interrupt(handler);
    go_on(sequel);
}

typedef struct task_and_stack {
    baton_task task;
    char stack[STACK];
} task_and_stack;

typedef struct coro_and_stack {
    baton_coro coro;
    char stack[STACK];
} coro_and_stack;

#define AT(name) (strcmp(place, name) == 0)

static void start_at(const char *place, uintptr_t end_of_main)
{
    static task_and_stack tasks[2];
    static coro_and_stack coro;
    static thrd_t thread;

    baton_thrd_set_stack_size(STACK);
    if (AT("static")) {
        baton_task_spawn(&victim, in_task, NULL, BATON_PRIORITY_NORMAL);
    } else if (AT("struct")) {
        spawn_on(&tasks[0].task, "neighbour", tasks[0].stack, wait_for_ever);
        spawn_on(&tasks[1].task, "victim", tasks[1].stack, in_task);
    } else if (AT("heap")) {
        baton_task *task = malloc(sizeof *task);

        spawn_on(task, "victim", malloc(STACK), in_task);
    } else if (AT("thread")) {
        thrd_create(&thread, in_task, NULL);
    } else if (AT("second_thread")) {
        thrd_create(&thread, wait_for_ever, NULL);
        thrd_create(&thread, in_task, NULL);
    } else if (AT("coro")) {
        resume(&parser);
    } else if (AT("coro_struct")) {
        resume_on(&coro.coro, coro.stack);
    } else if (AT("coro_heap")) {
        coro_and_stack *made = malloc(sizeof *made);

        resume_on(&made->coro, made->stack);
    } else if (AT("main")) {
        plan p = wanted;

        overrun(p, end_of_main);
        if (p.sequel == EXIT)
            exit(0);
    } else if (AT("handler")) {
        interrupt_and_go_on(in_handler);
    } else if (AT("handler_coro")) {
        interrupt_and_go_on(resume_in_handler);
    } else {
        baton_panic("there is no such place");
    }
}

int main(void)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): it is only a number */
    uintptr_t end = find_the_end();
    char place[16], fill[16], sequel[16], when[16];

    if (scanf("%15s %d %15s %15s %15s", place, &wanted.depth, fill, sequel, when) != 5)
        return 2;
    wanted.fill = fill[0];
    wanted.sequel = sequel[0];
    wanted.inside = strcmp(when, "inside") == 0;
    start_witness(false);
    baton_sleep_ms(1);
    start_at(place, end);
    return wait_for_ever(NULL);
}
