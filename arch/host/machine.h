/* What the rest of the port knows of the simulated machine. */
#ifndef BATON_HOST_MACHINE_H
#define BATON_HOST_MACHINE_H

/* If set, the interrupted task calls it once the handlers are done. */
extern void (*baton_host_after_interrupts)(void);

#endif
