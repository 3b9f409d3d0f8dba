/* Interrupt handlers, as the architecture and the kernel's own drivers see them. */
#ifndef BATON_KERNEL_IRQ_H
#define BATON_KERNEL_IRQ_H

#include <baton/internal/state.h>
#include <baton/irq.h>

/* How many device sources the firmware has enabled. Any of them might wake a task. */
extern volatile unsigned baton_enabled_devices;

#endif
