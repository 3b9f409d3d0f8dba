/* The reset of a board that has none of its own. */
#ifndef BATON_RV32_RESTART_H
#define BATON_RV32_RESTART_H

#include <baton/internal/base.h>

/* Starts the image again. crt0 then sees to the core, and each driver to its device. */
BATON_NORETURN void baton_rv32_restart(void);

/* From the timer's driver: sets the clock to 0, and withdraws the software interrupt's request. */
void baton_rv32_reset_timer(void);

#endif
