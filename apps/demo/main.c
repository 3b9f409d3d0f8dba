/* A relay race: three runners pass a baton round, while a more urgent task calls the time. */

#include <baton/baton.h>

#include <stdio.h>

#define LAPS 2

BATON_TASK_DEFINE(red, 1280);
BATON_TASK_DEFINE(green, 1280);
BATON_TASK_DEFINE(blue, 1280);
BATON_TASK_DEFINE(timekeeper, 1408);

static baton_mutex baton;

static int run(void *leg_ms)
{
    for (int lap = 1; lap <= LAPS; lap++) {
        baton_mutex_lock(&baton, BATON_FOREVER);
        printf("%s runs lap %d\n", baton_task_name(baton_task_self()), lap);
        baton_sleep_ms(*(const int *)leg_ms);
        baton_mutex_unlock(&baton);
    }
    return LAPS;
}

static int call_the_time(void *unused)
{
    baton_ticker tick = baton_every_ms(250);

    (void)unused;
    for (int ms = 250; baton_ticker_wait(&tick) == BATON_OK; ms += 250)
        printf("  (%d ms)\n", ms);
    return 0; /* cancelled */
}

int main(void)
{
    static int leg_ms[] = {90, 100, 110};
    baton_task *runners[] = {&red, &green, &blue};
    int legs = 0;

    baton_task_spawn(&timekeeper, call_the_time, NULL, BATON_PRIORITY_HIGH);
    for (int i = 0; i < 3; i++)
        baton_task_spawn(runners[i], run, &leg_ms[i], BATON_PRIORITY_NORMAL);

    for (int i = 0; i < 3; i++) {
        int laps = 0;

        baton_task_join(runners[i], &laps, BATON_FOREVER);
        legs += laps;
    }
    baton_task_cancel(&timekeeper);
    baton_task_join(&timekeeper, NULL, BATON_FOREVER);
    printf("finished after %d legs\n", legs);
    return 0;
}
