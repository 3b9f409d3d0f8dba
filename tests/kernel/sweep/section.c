/*
 * Preemptible sections. In each scene main does something in a section, and the interrupt wakes a
 * more urgent rival, which does something else to the same object.
 */

#include "../tour.h"
#include "box.h"
#include "registers.h"

#include <stdlib.h>

#define MSIP ((volatile uint32_t *)0x02000000)
#define LATEST 1000 /* instructions, from the handler to the rival */

static baton_sem go;
static void (*set_up)(void), (*own_part)(void), (*rivals_part)(void), (*outcome)(void);
static volatile bool inside;
static bool came_inside, is_computing;
static uint32_t woken_at;

static uint32_t instructions(void)
{
    uint32_t count;

    __asm__ volatile(BATON_RV32_ZICSR("csrr %0, mcycle") : "=r"(count));
    return count;
}

static void nothing(void)
{
}

static void rival(void)
{
    baton_sem_take(&go, BATON_FOREVER);
    if (is_computing && came_inside)
        CHECK(instructions() - woken_at <= LATEST);
    won(inside);
    overwrite_caller_saved(NULL);
#ifdef HAS_FCSR
    swap_fcsr(2);
#endif
    rivals_part();
}

static void prepare(void)
{
    cast(rival, HIGH);
    set_up();
    let_others_run();
}

static void run(void)
{
    baton_preemptible_begin();
    inside = true;
    own_part();
    inside = false;
    baton_preemptible_end();
}

static void wake_rival(void)
{
    came_inside = inside;
    woken_at = instructions();
    baton_sem_give(&go);
}

static void check(void)
{
    outcome();
    CHECK_EQ(unfinished(), 0);
}

/* Both winners must be seen: the rival in the middle of main's part, and outside it. */
static void race(const char *subject, const char *name, void (*before)(void), void (*own)(void),
                 void (*rivals)(void), void (*after)(void))
{
    set_up = before, own_part = own, rivals_part = rivals, outcome = after;
    SWEEP(subject, name, prepare, run, wake_rival, check, RACE, .sleep_ns = 500);
}

/* ---- Registers ---- */

static baton_sem poke;

static void give_poke(void *unused)
{
    baton_sem_give(&poke);
    overwrite_caller_saved(unused);
}

static volatile uint32_t reserved;

static void spoil_registers(void)
{
    baton_sem_take(&poke, BATON_FOREVER);
    overwrite_caller_saved(NULL);
#ifdef HAS_FCSR
    swap_fcsr(3);
#endif
#ifdef __riscv_atomic
    __asm__ volatile("lr.w zero, (%0)" : : "r"(&reserved) : "memory");
#endif
}

static void cast_spoiler(void)
{
    baton_irq_attach(BATON_IRQ_SOFTWARE, give_poke, NULL);
    baton_irq_enable(BATON_IRQ_SOFTWARE);
    cast(spoil_registers, NORMAL + 1);
}

static void be_preempted_with_patterns(void)
{
    CHECK_EQ(interrupt_with_patterns(MSIP, 0x55550000), 0);
#ifdef HAS_FCSR
    swap_fcsr(1);
#endif
}

static void compute(void)
{
    for (volatile int i = 0; i < 10; i++)
        continue;
}

TEST(a_preemption_changes_no_register_and_is_prompt_even_if_it_is_itself_interrupted)
{
    is_computing = true;
    race("section", "entry and exit", nothing, compute, nothing, nothing);
    race("section", "a preemption", cast_spoiler, be_preempted_with_patterns, nothing, nothing);
    is_computing = false;
}

#ifdef __riscv_atomic

/* The spoiler leaves a reservation of its own on the same word. */
static void be_preempted_with_a_reservation(void)
{
    uint32_t failed, scratch;

    __asm__ volatile("lr.w zero, (%2)\n"
                     "sw %4, (%3)\n"
                     "1: lw %1, (%3)\n"
                     "bnez %1, 1b\n"
                     "sc.w %0, zero, (%2)"
                     : "=&r"(failed), "=&r"(scratch)
                     : "r"(&reserved), "r"(MSIP), "r"(1)
                     : "memory");
    CHECK(failed);
}

TEST(a_preemption_ends_a_load_reservation)
{
    race("section", "a reservation", cast_spoiler, be_preempted_with_a_reservation, nothing,
         nothing);
}

#endif

/* ---- Objects that hold tokens ---- */

static const box *b;
static receipt own_receipt, rivals_receipt;

static void empty(void)
{
    b->reset();
}
static void put_first(void)
{
    CHECK_OK(b->put(FIRST, BATON_FOREVER));
}
static void put_second(void)
{
    CHECK_OK(b->put(SECOND, BATON_FOREVER));
}
static void take_own(void)
{
    CHECK_OK(b->take(&own_receipt, BATON_FOREVER));
}
static void select_own(void)
{
    CHECK_OK(baton_select((baton_case[]){b->take_case(&own_receipt)}, 1, NULL, BATON_FOREVER));
}
static void take_rivals(void)
{
    CHECK_OK(b->take(&rivals_receipt, BATON_FOREVER));
}
static void holding_first(void)
{
    empty();
    put_first();
}
static void take_rivals_and_put_back(void)
{
    if (b->take(&rivals_receipt, BATON_NO_WAIT) == BATON_OK)
        put_second();
}
static void with_waiter(void)
{
    empty();
    cast(take_own, LOW);
}
static void check_empty(void)
{
    CHECK(b->is_empty());
}

/* Some boxes give all their tokens at once. */
static void put_second_and_take_all(void)
{
    put_second();
    while (b->take(&rivals_receipt, BATON_NO_WAIT) == BATON_OK)
        continue;
}
static void drain(void)
{
    while (b->take(&rivals_receipt, BATON_NO_WAIT) == BATON_OK)
        continue;
}

TEST(no_token_is_lost_or_doubled_and_no_waiter_is_missed)
{
    static const box *const boxes[] = {&sem_box, &flags_box, &queue_box, &stream_box, &pool_box};

    for (size_t i = 0; i < COUNT(boxes); i++) {
        b = boxes[i];
        race(b->name, "put against take", empty, put_first, take_rivals, check_empty);
        race(b->name, "take against put", empty, take_own, put_first, check_empty);
        race(b->name, "take against take", holding_first, take_own, take_rivals_and_put_back,
             check_empty);
        race(b->name, "put for a waiter", with_waiter, put_first, put_second_and_take_all, drain);
    }
    race(b->name, "select against put", empty, select_own, put_first, check_empty);
}

/* ---- Mutexes, conditions and statics ---- */

static baton_mutex mutex;
static baton_cond changed;
static volatile int count;

static void zero(void)
{
    count = 0;
}
static void count_under_mutex(void)
{
    CHECK_OK(baton_mutex_lock(&mutex, BATON_FOREVER));
    count++;
    baton_cond_signal(&changed);
    baton_mutex_unlock(&mutex);
}
static void count_in_critical_section(void)
{
    baton_critical_begin();
    count++;
    baton_critical_end();
}
static void await_count(void)
{
    CHECK_OK(baton_mutex_lock(&mutex, BATON_FOREVER));
    while (!count)
        CHECK_OK(baton_cond_wait(&changed, &mutex, BATON_FOREVER));
    count++;
    baton_mutex_unlock(&mutex);
}
static void check_two(void)
{
    CHECK_EQ(count, 2);
    CHECK_EQ(baton_task_priority(baton_task_self()), NORMAL);
}

int __cxa_guard_acquire(void *guard);
void __cxa_guard_release(void *guard);
static uint64_t guard;

static void unbuilt(void)
{
    guard = 0;
    count = 1;
}
static void use_static(void)
{
    if (__cxa_guard_acquire(&guard)) {
        count++;
        __cxa_guard_release(&guard);
    }
}

TEST(a_mutex_a_critical_section_and_the_guard_of_a_static_exclude_the_rival)
{
    race("mutex", "both count", zero, count_under_mutex, count_under_mutex, check_two);
    race("critical", "both count", zero, count_in_critical_section, count_in_critical_section,
         check_two);
    race("condition", "wait against signal", zero, await_count, count_under_mutex, check_two);
    race("condition", "signal against wait", zero, count_under_mutex, await_count, check_two);
    race("static", "both build", unbuilt, use_static, use_static, check_two);
}

/* ---- Tasks, coroutines, work and the heap ---- */

static void count_one(void)
{
    count_in_critical_section();
}
static int count_and_end_in_section(void *unused)
{
    (void)unused;
    baton_preemptible_begin();
    count_one();
    return 7;
}
static void spawn_and_join(void)
{
    static baton_task tasks[2];
    static unsigned char stacks[2][TEST_STACK];
    int which = baton_task_priority(baton_task_self()) == HIGH, result = 0;

    baton_task_init(&tasks[which], "brief", stacks[which], TEST_STACK);
    baton_task_spawn(&tasks[which], count_and_end_in_section, NULL, NORMAL);
    CHECK_OK(baton_task_join(&tasks[which], &result, BATON_FOREVER));
    CHECK_EQ(result, 7);
}
static void yield_and_count(void)
{
    baton_yield();
    count_one();
}

BATON_CORO_DEFINE(lower, TEST_STACK);
BATON_CORO_DEFINE(upper, TEST_STACK);

static void *echo(void *value)
{
    return baton_coro_yield(value);
}
static void *resume_lower(void *value)
{
    baton_coro_prepare(&lower, echo);
    return baton_coro_resume(&lower, baton_coro_resume(&lower, value));
}
static void use_coroutines(void)
{
    baton_coro_prepare(&upper, resume_lower);
    CHECK(baton_coro_resume(&upper, &mutex) == &mutex);
    count_one();
}

static void spin_until_cancelled(void)
{
    baton_preemptible_begin();
    baton_shield_begin();
    baton_shield_end();
    while (baton_checkpoint() == BATON_OK)
        baton_yield();
    baton_yield();
    CHECK_EQ(baton_sem_take(&poke, BATON_FOREVER), BATON_CANCELLED);
    baton_preemptible_end();
    count_one();
}
static void start_victim(void)
{
    baton_task *victim = cast(spin_until_cancelled, NORMAL);

    baton_yield();
    baton_task_cancel(victim);
    baton_yield();
    baton_yield();
}

static baton_work_queue queue;
static baton_task *worker;
static baton_work job;
static baton_timer timers[2];

static void count_in_callback(void *unused)
{
    (void)unused;
    count_one();
}
static void work(void)
{
    baton_preemptible_begin();
    baton_work_queue_run(&queue);
}
static void with_worker(void)
{
    zero();
    baton_work_init(&job, count_in_callback, NULL);
    for (size_t i = 0; i < COUNT(timers); i++)
        baton_timer_init(&timers[i], &queue, count_in_callback, NULL);
    worker = cast(work, NORMAL);
}
static void submit(void)
{
    baton_timer_start(&timers[0], BATON_FOREVER);
    CHECK(baton_timer_stop(&timers[0]));
    baton_work_submit(&job, &queue);
    baton_yield();
}
static void start_timer(void)
{
    baton_timer_start(&timers[1], baton_at(1));
}
static void check_worker(void)
{
    check_two();
    baton_task_cancel(worker);
    let_others_run();
}

static void use_heap(void)
{
    unsigned char mine = (unsigned char)baton_task_priority(baton_task_self());
    unsigned char *volatile first = malloc(8), *volatile second = malloc(8);

    *first = *second = mine;
    free(first);
    compute();
    CHECK_EQ(*second, mine);
    free(second);
    count_one();
}
static void with_warm_heap(void)
{
    void *volatile block = malloc(256);

    free(block);
    zero();
}

TEST(tasks_coroutines_work_and_the_heap_are_left_whole)
{
    race("task", "both spawn and join", zero, spawn_and_join, spawn_and_join, check_two);
    race("task", "yield", zero, yield_and_count, yield_and_count, check_two);
    race("task", "cancel", zero, start_victim, count_one, check_two);
    race("coroutine", "nested", zero, use_coroutines, count_one, check_two);
    race("work", "submit against a timer", with_worker, submit, start_timer, check_worker);
    race("heap", "both allocate", with_warm_heap, use_heap, use_heap, check_two);
}

/* ---- The other calls ---- */

static void (*tour)(tour_check *after);

static void check_call(int line, int ok)
{
    check_equal(line, "that call of the tour", ok, true);
}
static void go_on_tour(void)
{
    tour(check_call);
    count_one();
}

TEST(any_other_call_can_be_interrupted_anywhere)
{
    static void (*const tours[])(tour_check *after) = {tour_objects, tour_work, tour_tasks};

    for (size_t i = 0; i < COUNT(tours); i++) {
        tour = tours[i];
        race("tour", "against a task that wakes", with_warm_heap, go_on_tour, count_one, check_two);
    }
}
