/*
 * Does the damage whose number it reads, after printing the headline that the report must have.
 * Past the last, it exits with 0. It is for the host, where code doesn't run on the stacks that it
 * is given, so an overrun is imitated by writing where one would.
 */

#include "../../services/faults/witness.h"
#include "host_traps.h"

#include <baton/host.h>
#include <baton/internal/port.h>

#include <stdio.h>
#include <string.h>
#include <threads.h>

#define STACK 2048
#define GARBAGE 0xa5
#define CROWD 50
#define NOWHERE ((void *)64)

/* From the lowest address up, so that each stack overruns into what comes before it. */
static struct {
    baton_task lower;
    char lower_stack[STACK];
    baton_task upper;
    char upper_stack[STACK];
    baton_coro parser;
    char parser_stack[STACK];
} ram;

static baton_task crowd[CROWD];
static baton_sem sem, other_sem;
static baton_mutex mutex, other_mutex, copied_mutex;
static baton_group group, copied_group;
static baton_work_queue queue;
static baton_work jobs[3];
static baton_timer timer;
static baton_case cases[2];
static baton_stream stream;
static baton_pool pool;
static void *block;
static mtx_t mtx;
static cnd_t cnd;
static char bytes[8];
static int wanted;

static int wreck(int number, bool inside);

/* ---- Where the inner part of a case runs ---- */

static int run_in_task(void *unused)
{
    (void)unused;
    return wreck(wanted, true);
}

static void *run_in_coro(void *unused)
{
    run_in_task(unused);
    return NULL;
}

static void run_in_handler(void *unused)
{
    run_in_task(unused);
}

static void start(baton_task *task, baton_task_entry *entry)
{
    baton_task_spawn(task, entry, NULL, BATON_PRIORITY_HIGH);
    baton_yield();
}

static void in(baton_task *task)
{
    start(task, run_in_task);
}

static void in_member(baton_task *task)
{
    baton_group_spawn(&group, task, run_in_task, NULL, BATON_PRIORITY_HIGH);
    baton_yield();
}

static void in_parser(void)
{
    baton_coro_prepare(&ram.parser, run_in_coro);
    baton_coro_resume(&ram.parser, NULL);
}

static int resume_parser(void *unused)
{
    in_parser();
    return wait_for_ever(unused);
}

static void in_handler(void)
{
    baton_irq_attach(BATON_IRQ_SOFTWARE, run_in_handler, NULL);
    baton_irq_enable(BATON_IRQ_SOFTWARE);
    baton_irq_raise_software();
}

static void gather_a_crowd(void)
{
    static char stacks[CROWD][STACK];

    for (int i = 0; i < CROWD; i++) {
        baton_task_init(&crowd[i], i == CROWD - 1 ? "last" : "bystander", stacks[i], STACK);
        start(&crowd[i], i == CROWD - 1 ? run_in_task : wait_for_ever);
    }
}

/* ---- Damage ---- */

#define ZERO(object) memset(&(object), 0, sizeof(object))
#define SPOIL(object) memset(&(object), GARBAGE, sizeof(object))

/* As a frame with gaps does, it leaves the canary. */
static void graze(const baton_coro *coro)
{
    coro->stack.canary[1] = 0;
}

static void graze_handlers_stack(void)
{
    ((uintptr_t *)baton_port_irq_stack().bottom)[1] = 0;
}

static void overrun(char *stack, void *down_to, int fill)
{
    memset(down_to, fill, stack + 64 - (char *)down_to);
}

/* ---- What comes next ---- */

static void compute(void)
{
    baton_host_advance(baton_ticks_from_ms(50));
}

static void trap(const void *sp)
{
    imitate_trap(sp, NOWHERE);
}

static void take(void)
{
    baton_sem_take(&sem, BATON_FOREVER);
}

static void lock(baton_mutex *which)
{
    baton_mutex_lock(which, BATON_FOREVER);
}

static void select_both(void)
{
    cases[0] = baton_case_sem_take(&other_sem);
    cases[1] = baton_case_sem_take(&sem);
    baton_select(cases, 2, NULL, BATON_FOREVER);
}

static void submit(int count)
{
    for (int i = 0; i < count; i++)
        baton_work_submit(&jobs[i], &queue);
}

static void set_timer(void)
{
    baton_timer_start(&timer, baton_after_ms(5000));
}

#define MAIN "task \"main\" "
#define LOWER "task \"lower\" "
#define UPPER "task \"upper\" "
#define PARSER "coroutine \"parser\" in "
#define HANDLER "an interrupt handler "
#define OVERRAN "overran its stack"
#define TRAPPED "trapped: access fault"
#define BOTH OVERRAN ", and " TRAPPED
#define SPOILED "initialised again, overwritten or dropped: "
#define WAITS "waits for something that was " SPOILED
#define HOLDS "holds something that was " SPOILED
#define RUNS "runs in something that was " SPOILED
#define RECORD "a live task's record was " SPOILED "task"
#define USED "used something that was copied, overwritten or never initialised: "
#define IN_USE "something that is in use: "

static void announce(const char *headline, const void *object)
{
    fputs(headline, stdout);
    if (object)
        printf(" 0x%0*jx", (int)(2 * sizeof object), (uintmax_t)(uintptr_t)object);
    putchar('\n');
}

/* Runs `outer` in main, and `inner` wherever that leads. The headline ends with any `object`. */
#define CASE(headline, object, outer, inner)                                                       \
    if (number-- == 0) {                                                                           \
        if (inside) {                                                                              \
            inner;                                                                                 \
        } else {                                                                                   \
            announce(headline, object);                                                            \
            outer;                                                                                 \
            wait_for_ever(NULL);                                                                   \
        }                                                                                          \
        return 0;                                                                                  \
    }

/* NOLINTNEXTLINE(readability-function-size): it is a table */
static int wreck(int number, bool inside)
{
    baton_task *const lower = &ram.lower, *const upper = &ram.upper;
    baton_coro *const parser = &ram.parser;

    /* clang-format off */
    /* An overrun that misses the canary is found by the timer, at the end, or by the audit. */
    CASE(UPPER OVERRAN, NULL, in(upper), graze(&upper->root); compute())
    CASE(UPPER OVERRAN, NULL, in(upper), graze(&upper->root))
    CASE(UPPER OVERRAN, NULL, in(upper), graze(&upper->root); take())
    CASE(PARSER MAIN OVERRAN, NULL, in_parser(), graze(parser); compute())
    CASE(HANDLER OVERRAN, NULL, in_handler(); compute(), graze_handlers_stack())
    CASE("task \"last\" " OVERRAN, NULL, gather_a_crowd(), graze(baton_coro_self()); take())

    /* Of two that are spoiled, the higher has run into the other. */
    CASE(UPPER OVERRAN, NULL,
         in(lower); in(upper); graze(&lower->root); graze(&upper->root), take())
    CASE(UPPER OVERRAN, NULL,
         in(upper); in(lower); graze(&lower->root); graze(&upper->root), take())
    CASE(HANDLER BOTH, NULL, graze_handlers_stack(); trap(NULL), )
    CASE(UPPER BOTH, NULL, start(upper, wait_for_ever); graze(&upper->root); trap(NULL), )

    /* The label names a stack whose record has been overrun. */
    CASE(UPPER OVERRAN, NULL, in(upper), overrun(ram.upper_stack, &upper->root, 0); compute())
    CASE(UPPER BOTH, NULL, in(upper), overrun(ram.upper_stack, &upper->root, GARBAGE); trap(NULL))
    CASE(UPPER OVERRAN, NULL, in(upper); overrun(ram.upper_stack, upper, 0), take())
    CASE(PARSER MAIN OVERRAN, NULL, in_parser(), overrun(ram.parser_stack, parser, 0); compute())
    CASE(PARSER MAIN BOTH, NULL,
         in_parser(), overrun(ram.parser_stack, parser, GARBAGE); trap(ram.parser_stack + 512))
    CASE(PARSER MAIN BOTH, NULL,
         in_parser(), overrun(ram.parser_stack, ram.upper_stack, 0); trap(ram.upper_stack))
    CASE(PARSER MAIN BOTH, NULL, in_parser(), SPOIL(parser->stack); trap(parser))
    CASE(PARSER "task \"?\" " BOTH, NULL,
         start(upper, resume_parser), overrun(ram.parser_stack, upper, 0); trap(upper))
    CASE(PARSER "task \"?\" " BOTH, NULL,
         start(upper, resume_parser), overrun(ram.parser_stack, upper, GARBAGE); trap(NULL))

    /* What a task runs in. */
    CASE(RECORD, upper, in(upper); upper->level = NULL, take())
    CASE(RECORD, upper, in(upper); upper->life = 0, take())
    CASE(RECORD, upper, in(upper); upper->root.stack.seal ^= 1, take())
    CASE(RECORD, upper, in(lower); in(upper); upper->all.prev = upper, take())
    CASE(RECORD, upper, in(upper); upper->waiter.task = NULL, baton_sleep_ms(1))
    CASE(RECORD, NOWHERE, in(upper); upper->all.next = NOWHERE, take())
    CASE(UPPER RUNS "stack", ram.upper_stack,
         in(upper); upper->context.locals.current = NULL, take())
    CASE(UPPER RUNS "stack", ram.upper_stack,
         in(upper); upper->context.locals.running = NULL, take())
    CASE(UPPER RUNS "coroutine", parser, start(upper, resume_parser); ZERO(*parser), take())
    CASE(PARSER UPPER RUNS "coroutine", parser,
         start(upper, resume_parser); parser->body = NULL, take())
    CASE(UPPER RUNS "stack", ram.upper_stack,
         in(upper); ZERO(*upper->waiter.list), baton_sleep_ms(5000))
    CASE(UPPER RUNS "group", &group, in_member(upper); group.members = lower, take())
    CASE(LOWER RUNS "group", &group, in_member(lower); in_member(upper); ZERO(group), take())
    CASE(LOWER RUNS "group", &group,
         in_member(lower); in_member(upper); group.members = baton_task_self(), take())
    CASE(UPPER USED "group", &group, in_member(upper); ZERO(group); baton_sem_give(&sem), take())
    CASE(UPPER USED "group", &group,
         in_member(upper); group.members = baton_task_self(); baton_sem_give(&sem), take())
    CASE(MAIN USED "group", &copied_group,
         in_member(upper); copied_group = group; baton_group_cancel(&copied_group), take())

    /* What it waits for, or holds. */
    CASE(UPPER WAITS "select case", &cases[1], in(upper); ZERO(cases[1]), select_both())
    CASE(UPPER WAITS "select case", &cases[1],
         in(upper); cases[1].waiter.also = NULL, select_both())
    CASE(UPPER WAITS "semaphore", &sem, in(upper); sem.waiters.first = NULL, take())
    CASE(UPPER WAITS "select case", &cases[1],
         in(upper); ZERO(cases[1]); baton_task_cancel(upper), select_both())
    CASE(UPPER WAITS "semaphore", &sem, in(upper); ZERO(sem); baton_task_cancel(upper), take())
    CASE(UPPER WAITS "semaphore", &sem,
         in(upper); sem.waiters.first = NOWHERE; baton_task_cancel(upper), take())
    CASE(UPPER WAITS "semaphore", &sem,
         in(lower); in(upper); upper->waiter.link.prev = NULL, take())
    CASE(UPPER WAITS "semaphore", &sem,
         in(upper); ZERO(sem); baton_task_cancel(upper), select_both())
    CASE(UPPER WAITS "semaphore", &sem,
         in(upper); ZERO(sem); baton_sem_give(&other_sem), select_both())
    CASE(LOWER WAITS "semaphore", &sem, in(lower); ZERO(sem); in(upper), take())
    CASE("task \"last\" " WAITS "semaphore", &sem,
         gather_a_crowd(); baton_sleep_ms(300); ZERO(sem), take())
    CASE(UPPER WAITS "mutex", &copied_mutex,
         lock(&mutex); lock(&other_mutex); copied_mutex = mutex; in(upper), lock(&copied_mutex))
    CASE(UPPER WAITS "mutex", &copied_mutex,
         lock(&mutex); copied_mutex = mutex; in(upper);
         copied_mutex.ownership = 0, lock(&copied_mutex))
    CASE(MAIN HOLDS "mutex", &mutex, lock(&mutex); mutex.next_held = &mutex, )
    CASE(MAIN HOLDS "mutex", &other_mutex,
         lock(&mutex); lock(&other_mutex); ZERO(other_mutex); baton_mutex_unlock(&mutex), )
    CASE(MAIN HOLDS "mutex", &other_mutex,
         lock(&mutex); lock(&other_mutex); ZERO(other_mutex);
         baton_task_set_priority(baton_task_self(), BATON_PRIORITY_LOW), )
    CASE(MAIN USED "mutex", &mutex, mutex.ownership = 64; lock(&mutex), )
    CASE(MAIN USED "mutex", &mutex, mutex.ownership = (uintptr_t)&crowd[0]; lock(&mutex), )
    CASE(MAIN "destroyed " IN_USE "mutex", &mtx,
         mtx_lock(&mtx); in(upper); mtx_destroy(&mtx), mtx_lock(&mtx))
    CASE(MAIN "destroyed " IN_USE "condition", &cnd,
         in(upper); cnd_destroy(&cnd), mtx_lock(&mtx); while (true) cnd_wait(&cnd, &mtx))

    /* Jobs, timers and their queue. */
    CASE(MAIN "initialised " IN_USE "job", &jobs[1],
         submit(3); baton_work_init(&jobs[1], run_in_handler, NULL);
         baton_work_init(&jobs[1], run_in_handler, NULL); baton_work_submit(&jobs[1], &queue), )
    CASE(MAIN "initialised " IN_USE "job", &jobs[0],
         submit(1); baton_work_init(&jobs[0], run_in_handler, NULL); submit(1), )
    CASE(MAIN USED "work queue", &queue, submit(1); ZERO(queue); submit(1), )
    CASE(MAIN USED "work queue", &queue, submit(1); ZERO(queue); baton_work_cancel(&jobs[0]), )
    CASE(MAIN USED "work queue 0x0000000000000000", NULL, baton_work_submit(&jobs[0], NULL), )
    CASE(MAIN USED "work queue", &queue, queue.timers = NOWHERE; set_timer(), )
    CASE(MAIN USED "job", &jobs[1],
         submit(1); jobs[1] = jobs[0]; baton_work_submit(&jobs[1], &queue), )
    CASE(MAIN USED "job", &jobs[0], SPOIL(jobs[0]); jobs[0].queue = NULL; submit(1), )
    CASE(MAIN "came upon something that was " SPOILED "job", &jobs[0],
         submit(3); ZERO(jobs[0]); baton_work_cancel(&jobs[1]), )
    CASE(MAIN "stopped a timer that was lost when another, or its queue, was overwritten", NULL,
         set_timer(); ZERO(queue); baton_timer_stop(&timer), )

    /* Other calls that look at what they are given. */
    CASE(MAIN USED "stream", &stream,
         stream.writer.position = sizeof bytes;
         baton_stream_write(&stream, "x", 1, BATON_NO_WAIT), )
    CASE(MAIN USED "pool", &pool,
         SPOIL(pool); pool.waiters.first = NULL; pool.free = NULL;
         baton_pool_alloc(&pool, &block, BATON_NO_WAIT), )
    CASE(MAIN "gave storage that ends outside memory to pool", &pool,
         baton_pool_init(&pool, bytes, 4, SIZE_MAX / 2 + 1, 1), )
    CASE(MAIN USED "select case", &cases[0],
         cases[0] = baton_case_sem_take(&sem); cases[0].waiter.list = NULL;
         baton_select(cases, 1, NULL, BATON_FOREVER), )
    CASE(MAIN USED "coroutine", parser, parser->stack.top = NULL; in_parser(), )
    CASE(MAIN USED "task", &crowd[0], crowd[0] = *upper; in(&crowd[0]), )
    CASE(MAIN "spawned a task on the stack of a live one: \"upper\"", NULL,
         in(upper); baton_task_init(lower, "lower", ram.upper_stack, STACK); in(lower), take())
    CASE(MAIN "selected on cases that end outside memory", NULL,
         baton_select(cases, SIZE_MAX, NULL, BATON_FOREVER), )
    CASE(MAIN USED "task", &crowd[0], thrd_detach(&crowd[0]), )
    CASE(MAIN USED "task", NOWHERE, thrd_detach(NOWHERE), )
    CASE(MAIN "gave storage that ends outside memory to stream", &stream,
         baton_stream_init(&stream, (void *)-(uintptr_t)8, 64), )

    /* A name may be anything. */
    CASE("task \"?\" " TRAPPED, NULL,
         baton_task_init(upper, NOWHERE, ram.upper_stack, STACK); in(upper), trap(NULL))
    CASE("task \"a?b\" " TRAPPED, NULL,
         baton_task_init(upper, "a\nb", ram.upper_stack, STACK); in(upper), trap(NULL))
    /* clang-format on */
    return 0;
}

int main(void)
{
    if (scanf("%d", &wanted) != 1)
        return 2;
    baton_task_init(&ram.lower, "lower", ram.lower_stack, STACK);
    baton_task_init(&ram.upper, "upper", ram.upper_stack, STACK);
    baton_coro_init(&ram.parser, "parser", ram.parser_stack, STACK);
    baton_stream_init(&stream, bytes, sizeof bytes);
    mtx_init(&mtx, mtx_plain);
    cnd_init(&cnd);
    for (int i = 0; i < 3; i++)
        baton_work_init(&jobs[i], run_in_handler, NULL);
    baton_timer_init(&timer, &queue, run_in_handler, NULL);
    start_witness(false);
    return wreck(wanted, false);
}
