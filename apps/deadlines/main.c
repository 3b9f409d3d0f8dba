/*
 * A 1 kHz control task behind a long computation that has no checkpoint in it: first as it is, and
 * then in a preemptible section.
 */

#include <baton/baton.h>
#include <stdio.h>

BATON_TASK_DEFINE(control, 768);
static baton_ticks worst;

static int control_loop(void *unused)
{
    baton_ticker tick = baton_every_ms(1);

    (void)unused;
    for (baton_ticks due = baton_ticker_deadline(&tick).ticks; baton_ticker_wait(&tick) == BATON_OK;
         due = baton_ticker_deadline(&tick).ticks) {
        baton_ticks late = baton_now() - due;

        worst = late > worst ? late : worst;
    }
    return 0;
}

/* It stands for a library's signature or file system: some 20 ms, and none of it ours to change. */
static void library_call(void)
{
    static volatile uint32_t state = 1;

    for (baton_deadline end = baton_after_ms(20); !baton_deadline_has_passed(end);) {
        for (int i = 0; i < 200; i++)
            state = state * 1664525 + 1013904223;
    }
}

static void say_how_late(const char *how)
{
    baton_sleep_ms(2);
    printf("%s, the control task was at worst %lu us late\n", how,
           (unsigned long)baton_ticks_to_us(worst));
    baton_sleep_ms(10);
    worst = 0;
}

int main(void)
{
    baton_task_spawn(&control, control_loop, NULL, BATON_PRIORITY_HIGHEST);
    baton_yield();

    library_call();
    say_how_late("Behind the plain call");

    baton_preemptible_begin();
    library_call();
    baton_preemptible_end();
    say_how_late("Behind the call in a section");

    baton_task_cancel(&control);
    return baton_task_join(&control, NULL, BATON_FOREVER);
}
