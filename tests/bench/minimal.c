/* The image whose size is measured: two tasks that sleep, yield and share a semaphore. */

#include <baton/baton.h>

BATON_TASK_DEFINE(giver, 512);
static baton_sem sem;

static int give(void *unused)
{
    (void)unused;
    while (baton_sleep_ms(1) == BATON_OK) {
        baton_sem_give(&sem);
        baton_yield();
    }
    return 0;
}

int main(void)
{
    baton_task_spawn(&giver, give, NULL, BATON_PRIORITY_NORMAL);
    return baton_sem_take(&sem, BATON_FOREVER);
}
