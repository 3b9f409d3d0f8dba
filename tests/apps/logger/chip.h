/* Simulated NOR flash on the logger's bus. Unlike QEMU's it takes time, and fails as real parts do.
 */
#ifndef CHIP_H
#define CHIP_H

#include <stdbool.h>
#include <stdint.h>

#define CHIP_SECTORS 4
#define CHIP_SECTOR_SIZE 512
#define CHIP_ERASE_MS 800
#define CHIP_UNLOCK_MS 500

typedef struct chip_state {
    uint32_t words[CHIP_SECTORS * CHIP_SECTOR_SIZE / 4];
    uint32_t stuck_offset; /* unless 0, a word that programming leaves as it is */
    bool absent, erase_fails, never_ready;
    unsigned locked, locked_down; /* a bit for each sector; no command unlocks the second kind */
    unsigned operations, erases, unlocks;
    unsigned cut_at; /* unless 0, the operation that is left half done, after which none is */
} chip_state;

extern chip_state chip;

bool chip_has_power(void);
void chip_restore_power(void);

#endif
