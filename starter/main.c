#include "average.h"

#include <stdio.h>

BATON_QUEUE_DEFINE(samples, int, 8);
BATON_TASK_DEFINE(sampler, 1024);

static int sample(void *unused)
{
    baton_ticker tick = baton_every_ms(40);

    (void)unused;
    for (int reading = 10; baton_ticker_wait(&tick) == BATON_OK; reading += 10)
        baton_queue_send(&samples, &reading, BATON_NO_WAIT);
    return 0; /* cancelled */
}

int main(void)
{
    baton_task_spawn(&sampler, sample, NULL, BATON_PRIORITY_HIGH);
    printf("the average is %d\n", average_until(&samples, baton_after_ms(220)));
    baton_task_cancel(&sampler);
    return baton_task_join(&sampler, NULL, BATON_FOREVER);
}
