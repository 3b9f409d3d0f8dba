#include "pending.h"

#include <baton/internal/port.h>

BATON_ENTRY_POINT baton_attention_word baton_attention;
baton_waitlist *baton_last_pending;

void baton_pend(baton_waitlist *list)
{
    baton_irq_state state = baton_port_mask();

    baton_attention.for_.news = true;
    baton_pend_masked(list);
    baton_port_unmask(state);
}

void baton_deliver(void)
{
    while (baton_attention.for_.news)
        baton_deliver_one();
}

extern inline void baton_deliver_if_task(void);

void baton_notify(baton_waitlist *list)
{
    baton_pend_if_awaited(list);
    baton_deliver_if_task();
}
