/*
 * What a board provides. Firmware doesn't call these; docs/porting.md shows how to write them.
 *
 * The `drivers` option can bring the console's.
 */
#ifndef BATON_BOARD_H
#define BATON_BOARD_H

#include <baton/internal/base.h>

BATON_BEGIN_DECLS

/** Puts a function in RAM, for instance because it runs while the flash is busy. */
#define BATON_RAM_FUNCTION __attribute__((noinline, section(".ramfunc")))

/** Ends the program with `status`, or as near to that as the board can. */
BATON_NORETURN void baton_board_halt(uint8_t status);

/** Optional: by default, it starts the image again without resetting any device. */
BATON_NORETURN void baton_board_reset(void);

/** Optional: sets up clocks and pins, once RAM is ready and before anything else. */
void baton_board_set_up(void);

/**
 * Optional: by default, wfi. Called masked; returns when an interrupt is pending, or before. It
 * must leave the kernel's objects alone.
 */
void baton_board_idle(void);

/** Optional: by default there is no watchdog, and the first returns false. */
bool baton_board_start_watchdog(uint32_t timeout_ms);
void baton_board_feed_watchdog(void);

/** Drivers ns16550 and sifive_uart. Doesn't wait: returns false if the device is busy. */
bool baton_board_console_put(uint8_t byte);

/** Likewise, and optional. Waits until the last byte is on the wire, as a reset would lose it. */
void baton_board_console_flush(void);

/** Likewise, and needed only if the console has an interrupt. Returns -1 if nothing has come. */
int baton_board_console_get(void);

/** Likewise. Chooses when the console interrupts. Called masked. */
void baton_board_console_notify(bool when_readable, bool when_writable);

BATON_END_DECLS

#endif
