/* A task is preempted deep in its stack, and then main panics: for GDB and for the stack check. */

#include <baton/baton.h>

BATON_TASK_DEFINE(cruncher, 1024);
BATON_TASK_DEFINE(bystander, 1024);

__attribute__((noinline)) void spin_here(void)
{
    volatile char frame[400];

    for (frame[0] = 1; frame[0];)
        continue;
}

__attribute__((noinline)) void crunch(void)
{
    baton_preemptible_begin();
    spin_here();
    baton_preemptible_end();
}

static int run_cruncher(void *unused)
{
    (void)unused;
    crunch();
    return 0;
}

static int stand_by(void *unused)
{
    (void)unused;
    return baton_sleep_until(BATON_FOREVER);
}

int main(void)
{
    baton_task_spawn(&bystander, stand_by, NULL, BATON_PRIORITY_LOW);
    baton_task_spawn(&cruncher, run_cruncher, NULL, BATON_PRIORITY_LOW);
    baton_sleep_ms(2 * BATON_SLICE_MS);
    baton_panic("enough");
}
