/* Three tasks for a part with 16 KiB of flash and 2 KiB of RAM. It exits with 0 if they all ran. */

#include <baton/baton.h>

BATON_QUEUE_DEFINE(readings, uint32_t, 4);
BATON_TASK_DEFINE(sensor, 288);
BATON_TASK_DEFINE(filter, 256);
static baton_sem enough;

static int read_sensor(void *unused)
{
    baton_ticker tick = baton_every_ms(10);

    (void)unused;
    for (uint32_t reading = 0; baton_ticker_wait(&tick) == BATON_OK; reading++)
        baton_queue_send(&readings, &reading, BATON_NO_WAIT);
    return 0;
}

static int await_sixth(void *unused)
{
    uint32_t reading;

    (void)unused;
    while (baton_queue_receive(&readings, &reading, baton_after_ms(100)) == BATON_OK) {
        if (reading == 5)
            baton_sem_give(&enough);
    }
    return 0;
}

int main(void)
{
    baton_task_spawn(&sensor, read_sensor, NULL, BATON_PRIORITY_HIGH);
    baton_task_spawn(&filter, await_sixth, NULL, BATON_PRIORITY_NORMAL);
    return baton_sem_take(&enough, baton_after_ms(1000)) != BATON_OK;
}
