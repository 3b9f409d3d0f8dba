/* Interrupt handlers, as the architecture and the kernel's own drivers see them. */
#ifndef BATON_KERNEL_IRQ_H
#define BATON_KERNEL_IRQ_H

#include <baton/internal/state.h>
#include <baton/irq.h>

extern uint8_t baton_critical_depth;

/* Whether the caller may wait: it is a task, outside any critical section. */
static inline bool baton_can_block(void)
{
    return baton_current && !baton_critical_depth;
}

#endif
