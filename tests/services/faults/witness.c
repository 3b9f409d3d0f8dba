#include "witness.h"

#include <stdio.h>
#include <stdlib.h>

BATON_TASK_DEFINE(witness, 2048);

static int watch(void *busy)
{
    for (baton_deadline end = baton_after_ms(1200); !baton_deadline_has_passed(end);) {
        for (volatile int i = 0; busy && i < 5000; i++)
            continue;
        if (busy)
            baton_yield();
        else
            baton_sleep_ms(10);
    }
    puts("no report");
    exit(0);
}

void start_witness(bool busy)
{
    baton_task_spawn(&witness, watch, busy ? &witness : NULL, BATON_PRIORITY_LOWEST);
}

int wait_for_ever(void *unused)
{
    static baton_sem never;

    (void)unused;
    return baton_sem_take(&never, BATON_FOREVER);
}
