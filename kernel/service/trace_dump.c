/* Reading the statistics and the events. docs/debugging.md gives the format of a dump. */

#include <baton/trace.h>

#include "../sched/trace.h"
#include "../task/task.h"

#include <stdio.h>

#if BATON_TRACE

#define FORMAT_VERSION 1

BATON_BRACKETED(baton_task_stats);
baton_stats baton_task_stats(const baton_task *task)
{
    baton_ticks now = baton_now(),
                running = task == baton_trace.on_cpu ? now - baton_trace.run_began : 0;
    baton_stats stats = {
        .lifetime = (baton_is_live(task) ? now : task->stats.ended_at) - task->stats.spawned_at,
        .cpu_time = task->stats.cpu_time + running,
        .longest_run = task->stats.longest_run,
        .worst_wake = task->stats.worst_wake,
    };

    if (running > stats.longest_run)
        stats.longest_run = running;
    return stats;
}

BATON_BRACKETED(baton_trace_print_stats);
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
static void print_event(const baton_event *e)
{
    printf("baton-trace %lx%08lx %s %lx ", (unsigned long)(e->time >> 32),
           (unsigned long)(uint32_t)e->time, e->verb, (unsigned long)e->id);
    for (const unsigned char *c = (const unsigned char *)e->name; *c; c++)
        printf(*c <= ' ' || *c > '~' || *c == '%' || *c == ';' ? "%%%02x" : "%c", *c);
    printf(";\n");
}

BATON_BRACKETED(baton_trace_dump);
void baton_trace_dump(void)
{
    REQUIRE_TASK(__func__);
    if (baton_trace.dumping) {
        puts("another task is printing the trace");
        return;
    }
    baton_trace.dumping = true;
    BATON_BARRIER();

    baton_ticks end = baton_now();
    size_t next = baton_trace.next - baton_trace.events;
    size_t count = baton_trace.has_wrapped ? BATON_TRACE : next;

    printf("baton-trace begin %d %lu %lu;\n", FORMAT_VERSION, (unsigned long)BATON_CLOCK_HZ,
           (unsigned long)count);
    for (; count; count--)
        print_event(&baton_trace.events[(next + BATON_TRACE - count) % BATON_TRACE]);
    baton_trace.next = NULL;
    print_event(&(baton_event){end, "end", 0, ""});
    BATON_BARRIER();
    baton_trace.dumping = false;
    baton_trace_record(baton_now(), "run", (uintptr_t)baton_current,
                       baton_task_name(baton_current));
}

#else

BATON_BRACKETED(baton_task_stats);
baton_stats baton_task_stats(const baton_task *task)
{
    (void)task;
    return (baton_stats){0};
}

BATON_BRACKETED(baton_trace_dump);
void baton_trace_dump(void)
{
    puts("nothing is traced: build with an option such as -Dtrace=256");
}

BATON_BRACKETED(baton_trace_print_stats);
void baton_trace_print_stats(void)
{
    baton_trace_dump();
}

#endif
