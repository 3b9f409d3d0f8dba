/* For code that has no bracket, as it is replaceable or calls back into the firmware. */
#ifndef BATON_HOLD_H
#define BATON_HOLD_H

/* Between these, which nest, the caller is cooperative even in a preemptible section. */
void baton_hold_preemption(void);
void baton_release_preemption(void);

#endif
