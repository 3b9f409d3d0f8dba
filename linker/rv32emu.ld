/* A memory map for emulators that load a process. Only what is in a segment exists, heap included. */

MEMORY
{
    FLASH (rx) : ORIGIN = 0x00010000, LENGTH = DEFINED(baton_flash_size) ? baton_flash_size : 4M
    RAM (rw)   : ORIGIN = 0x00800000, LENGTH = DEFINED(baton_ram_size) ? baton_ram_size : 4M
}

baton_loaded_heap = 1;
