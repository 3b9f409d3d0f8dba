/* Statistics and the ring of events. docs/debugging.md gives the format of a dump. */

#include <baton/trace.h>

#include "../base/check.h"
#include "../task/task.h"
#include "trace.h"

#include <stdio.h>

#if BATON_TRACE

#define FORMAT_VERSION 1

typedef struct event {
    baton_ticks time;
    const char *verb;
    uintptr_t id;     /* a task's address, or an interrupt's source */
    const char *name; /* of the task, which may be gone by the time of the dump */
} event;

static event events[BATON_TRACE];
static size_t next_event, event_count;
static bool dumping;

static baton_task *on_cpu;
static baton_ticks run_began, cause;

static void record(baton_ticks time, const char *verb, uintptr_t id, const char *name)
{
    baton_irq_state state = baton_port_mask();

    if (!dumping) {
        events[next_event] = (event){time, verb, id, name};
        next_event = next_event + 1 == BATON_TRACE ? 0 : next_event + 1;
        event_count += event_count < BATON_TRACE;
    }
    baton_port_unmask(state);
}

static void keep_largest(baton_ticks *largest, baton_ticks value)
{
    if (value > *largest)
        *largest = value;
}

void baton_trace_run(baton_task *next)
{
    baton_ticks now = baton_now();

    if (on_cpu) {
        on_cpu->stats.cpu_time += now - run_began;
        keep_largest(&on_cpu->stats.longest_run, now - run_began);
    }
    if (next && next->stats.woken_at) {
        keep_largest(&next->stats.worst_wake, now - next->stats.woken_at);
        next->stats.woken_at = 0;
    }
    if (next != on_cpu)
        record(now, next ? "run" : "idle", (uintptr_t)next, next ? baton_task_name(next) : "");
    on_cpu = next;
    run_began = now;
}

void baton_trace_spawn(baton_task *task)
{
    task->stats = (__typeof__(task->stats)){.spawned_at = baton_now()};
}

void baton_trace_exit(baton_task *task)
{
    task->stats.ended_at = baton_now();
}

void baton_trace_wake(baton_task *task)
{
    task->stats.woken_at = cause ? cause : baton_now();
    record(task->stats.woken_at, "wake", (uintptr_t)task, baton_task_name(task));
}

void baton_trace_cause(baton_ticks time)
{
    cause = time;
}

void baton_trace_pend(baton_waitlist *list)
{
    list->pended_at = cause && baton_current ? cause : baton_now();
}

void baton_trace_interrupt(unsigned source, bool entering)
{
    const char *name = source == BATON_IRQ_COUNT ? "timer" : source ? "device" : "software";

    record(baton_now(), entering ? "enter" : "leave", source, name);
}

baton_stats baton_task_stats(const baton_task *task)
{
    baton_ticks now = baton_now(), running = task == on_cpu ? now - run_began : 0;
    baton_stats stats = {
        .lifetime = (baton_is_live(task) ? now : task->stats.ended_at) - task->stats.spawned_at,
        .cpu_time = task->stats.cpu_time + running,
        .longest_run = task->stats.longest_run,
        .worst_wake = task->stats.worst_wake,
    };

    keep_largest(&stats.longest_run, running);
    return stats;
}

void baton_trace_print_stats(void)
{
    const baton_task *task;

    REQUIRE_TASK(__func__);
    printf("%-16s %6s %16s %15s\n", "TASK", "CPU", "LONGEST RUN, US", "WORST WAKE, US");
    for (size_t i = 0; (task = baton_task_at(i)); i++) {
        baton_stats stats = baton_task_stats(task);
        unsigned per_mille = stats.cpu_time * 1000 / (stats.lifetime + !stats.lifetime);

        printf("%-16s %3u.%u%% %16lu %15lu\n", baton_task_name(task), per_mille / 10,
               per_mille % 10, (unsigned long)baton_ticks_to_us(stats.longest_run),
               (unsigned long)baton_ticks_to_us(stats.worst_wake));
    }
}

/* Times are in halves, because picolibc's smallest printf can't print 64 bits. */
static void print_event(const event *e)
{
    printf("baton-trace %lx%08lx %s %lx ", (unsigned long)(e->time >> 32),
           (unsigned long)(uint32_t)e->time, e->verb, (unsigned long)e->id);
    for (const unsigned char *c = (const unsigned char *)e->name; *c; c++)
        printf(*c <= ' ' || *c > '~' || *c == '%' || *c == ';' ? "%%%02x" : "%c", *c);
    printf(";\n");
}

void baton_trace_dump(void)
{
    REQUIRE_TASK(__func__);
    if (dumping) {
        puts("another task is printing the trace");
        return;
    }
    dumping = true;
    BATON_BARRIER();

    baton_ticks end = baton_now();

    printf("baton-trace begin %d %lu %lu;\n", FORMAT_VERSION, (unsigned long)BATON_CLOCK_HZ,
           (unsigned long)event_count);
    for (; event_count; event_count--)
        print_event(&events[(next_event + BATON_TRACE - event_count) % BATON_TRACE]);
    print_event(&(event){end, "end", 0, ""});
    BATON_BARRIER();
    dumping = false;
    record(baton_now(), "run", (uintptr_t)baton_current, baton_task_name(baton_current));
}

#else

baton_stats baton_task_stats(const baton_task *task)
{
    (void)task;
    return (baton_stats){0};
}

void baton_trace_dump(void)
{
    puts("nothing is traced: build with an option such as -Dtrace=256");
}

void baton_trace_print_stats(void)
{
    baton_trace_dump();
}

#endif
