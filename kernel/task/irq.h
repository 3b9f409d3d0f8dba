/* Interrupt handlers, as the architecture and the kernel's own drivers see them. */
#ifndef BATON_KERNEL_IRQ_H
#define BATON_KERNEL_IRQ_H

#include <baton/internal/state.h>
#include <baton/irq.h>

extern uint8_t baton_critical_depth;

/* How many device sources the firmware has enabled. Any of them might wake a task. */
extern volatile unsigned baton_enabled_devices;

/* Whether the caller may wait: it is a task, outside any critical section. */
static inline bool baton_can_block(void)
{
    return baton_current && !baton_critical_depth;
}

#endif
