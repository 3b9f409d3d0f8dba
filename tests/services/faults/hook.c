/* The hook in a build without checks. The first byte of input chooses the fault. */

#include <baton/baton.h>

#include <stdio.h>

BATON_TASK_DEFINE(listener, 1024);
BATON_QUEUE_DEFINE(kinds, uint32_t, 1);

static int listen(void *unused)
{
    uint32_t kind;

    (void)unused;
    return baton_queue_receive(&kinds, &kind, BATON_FOREVER);
}

static baton_fault_action tell_listener(const baton_fault *fault)
{
    baton_status status = baton_queue_send(&kinds, &fault->kind, BATON_NO_WAIT);

    printf("hook: %s\n", baton_status_name(status));
    return fault->kind == BATON_FAULT_WATCHDOG ? BATON_FAULT_HALT : BATON_FAULT_RESET;
}

int main(void)
{
    bool hang = getchar() == 'w';

    baton_fault_set_hook(tell_listener);
    baton_task_spawn(&listener, listen, NULL, BATON_PRIORITY_HIGH);
    baton_yield();
    if (hang) {
        baton_watchdog_start_ms(40);
        baton_watchdog_supervise_ms(10);
        baton_sleep_ms(1000);
    }
    baton_panic("on purpose");
}
