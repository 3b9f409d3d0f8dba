/*
 * Makes one mistake with one object, for test_objects.py. It reads either of these lines:
 *
 *   USE MISTAKE SEQUEL       a name from uses.c; what is done to the object; what happens then
 *   KIND sized SIZE COUNT    the numbers to set it up with
 *
 * It first prints the addresses that a report may give.
 */

#include "uses.h"
#include "witness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GARBAGE 0xa5
#define CROWD 1000

static char subject[32], mistake[32], sequel[32];
static const use *chosen;
static any_object original, snapshot;
static void (*while_in_use)(any_object *);

static bool is(const char *word, const char *expected)
{
    return strcmp(word, expected) == 0;
}

static void introduce(any_object *object)
{
    printf("object %p copy %p gate %p\n", (void *)object, (void *)&copy, (void *)&gate);
}

void meanwhile(any_object *object)
{
    if (while_in_use)
        while_in_use(object);
}

/* ---- Mistakes ---- */

static void spoil(any_object *object)
{
    if (is(mistake, "again"))
        chosen->init(object);
    else if (is(mistake, "copied"))
        memcpy(&copy, object, chosen->size);
    else
        memset(object, is(mistake, "zeroed") ? 0 : GARBAGE, chosen->size);
}

static void call_on(any_object *object)
{
    if (chosen->call_on)
        chosen->call_on(object);
    else
        chosen->end(object);
}

static void spoil_while_in_use(void)
{
    introduce(&original);
    while_in_use = spoil;
    chosen->init(&original);
    chosen->begin(&original);
    if (is(mistake, "copied"))
        call_on(&copy);
    if (is(sequel, "used"))
        chosen->end(&original);
}

static __attribute__((noinline)) void use_on_a_frame(void)
{
    /* The padding keeps the object clear of the registers that the next frame saves. */
    struct {
        any_object object;
        char padding[128];
    } frame;

    introduce(&frame.object);
    chosen->init(&frame.object);
    chosen->begin(&frame.object);
}

/* With what frames hold: addresses on the stack and of code, small numbers and zeros. */
static __attribute__((noinline)) void overwrite_the_frame(void)
{
    volatile uintptr_t words[256];

    for (size_t i = 0; i < 256; i++) {
        const uintptr_t usual[] = {(uintptr_t)&words[i / 2], (uintptr_t)use_on_a_frame, i,
                                   (uintptr_t)&words[255], 0};

        words[i] = usual[i % 5];
    }
}

static void use_without_init(int fill)
{
    introduce(&original);
    memset(&original, fill, chosen->size);
    if (!is(sequel, "ended"))
        chosen->begin(&original);
    if (!chosen->end(&original))
        puts("the calls failed");
}

static void set_up_with(size_t size, size_t count)
{
    static char storage[2048];
    any_object *o = &original;

    introduce(o);
    if (is(subject, "task")) {
        baton_task_init(&o->task, "dyn", storage, size);
    } else if (is(subject, "coroutine")) {
        baton_coro_init(&o->coro, "dyn", storage, size);
    } else if (is(subject, "semaphore")) {
        baton_sem_init(&o->sem, count, size);
    } else if (is(subject, "queue")) {
        baton_queue_init(&o->queue, storage, size, count);
    } else if (is(subject, "stream")) {
        baton_stream_init(&o->stream, storage, size);
    } else if (is(subject, "pool")) {
        baton_pool_init(&o->pool, storage, size, 4, count);
    } else if (is(subject, "aligned_pool")) {
        baton_pool_init(&o->pool, storage, 4, size, count);
    } else if (is(subject, "select")) {
        o->select_case = baton_case_sem_take(&gate);
        baton_select(&o->select_case, count, NULL, BATON_FOREVER);
    } else if (is(subject, "timer")) {
        static baton_work_queue queue;

        baton_timer_init(&o->timer, &queue, (baton_callback *)baton_panic, "it fired");
        baton_timer_start_periodic(&o->timer, baton_every_ms((int64_t)(ptrdiff_t)size));
        baton_work_queue_run(&queue);
    } else {
        baton_thrd_set_stack_size(size);
        if (thrd_create(&o->thrd, wait_for_ever, NULL) == thrd_nomem)
            puts("no memory");
    }
}

/* ---- What is no mistake ---- */

static void take_snapshot(any_object *object)
{
    memcpy(&snapshot, object, chosen->size);
}

static void init_a_copy(any_object *object)
{
    memcpy(&copy, object, chosen->size);
    chosen->init(&copy);
}

/* Each sleep leaves time for a false report. */
static void init_and_use(any_object *object, const char *what, void (*action)(any_object *))
{
    while_in_use = action;
    chosen->init(object);
    chosen->begin(object);
    if (!chosen->end(object))
        printf("the calls failed on %s\n", what);
    baton_sleep_ms(30);
}

static void init_over_anything(void)
{
    uint32_t random = 1;

    introduce(&original);
    init_and_use(&original, "zeros", take_snapshot);
    init_and_use(&original, "an idle object", init_a_copy);
    memcpy(&original, &snapshot, chosen->size);
    init_and_use(&original, "its own bytes from when it was in use", NULL);
    memcpy(&copy, &snapshot, chosen->size);
    init_and_use(&copy, "another's bytes from when that was in use", NULL);
    memset(&original, 0xff, chosen->size);
    init_and_use(&original, "ones", NULL);
    for (int round = 0; round < 4; round++) {
        for (size_t i = 0; i < chosen->size; i++)
            ((uint8_t *)&original)[i] = (random = random * 1664525 + 1013904223) >> 24;
        init_and_use(&original, "random bytes", NULL);
    }
    /* What is idle may be dropped, too. */
    memset(&original, GARBAGE, chosen->size);
    memset(&copy, GARBAGE, chosen->size);
    puts("all done");
}

static void gather_a_crowd(void)
{
    static baton_task tasks[CROWD];
    static char stacks[CROWD][1024];

    for (int i = 0; i < CROWD; i++) {
        baton_task_init(&tasks[i], "bystander", stacks[i], sizeof stacks[i]);
        baton_task_spawn(&tasks[i], wait_for_ever, NULL, BATON_PRIORITY_HIGH);
        baton_yield();
    }
}

int main(void)
{
    char count[32] = "";

    if (scanf("%31s %31s %31s", subject, mistake, sequel) != 3 ||
        (is(mistake, "sized") && scanf("%31s", count) != 1))
        return 2;
    if (strstr(sequel, "crowded"))
        gather_a_crowd();
    start_witness(strstr(sequel, "busy"));
    if (is(mistake, "sized")) {
        set_up_with(strtoll(sequel, NULL, 0), strtoll(count, NULL, 0));
        return wait_for_ever(NULL);
    }

    chosen = find_use(subject);
    if (is(mistake, "none")) {
        init_over_anything();
    } else if (is(mistake, "blank") || is(mistake, "garbage")) {
        use_without_init(is(mistake, "blank") ? 0 : GARBAGE);
    } else if (is(mistake, "dropped")) {
        use_on_a_frame();
        overwrite_the_frame();
    } else {
        spoil_while_in_use();
    }
    return wait_for_ever(NULL);
}
