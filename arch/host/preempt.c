/* Preemption on the host, where an interrupt comes only when the firmware reads the clock. */

#include "machine.h"

#include <baton/internal/port.h>

static void preempt_if_allowed(void)
{
    if (baton_is_preemptible) {
        baton_is_preemptible = false;
        baton_port_unmask(baton_preempt());
    }
}

void baton_port_allow_preemption(void)
{
    baton_host_after_interrupts = preempt_if_allowed;
}
