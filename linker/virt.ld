/* The memory map of QEMU's virt machine. */

MEMORY
{
    FLASH (rx) : ORIGIN = 0x20000000, LENGTH = DEFINED(baton_flash_size) ? baton_flash_size : 32M
    RAM (rw)   : ORIGIN = 0x80000000, LENGTH = DEFINED(baton_ram_size) ? baton_ram_size : 128M
}

baton_finisher = 0x00100000;
baton_clint = 0x02000000;
baton_plic = 0x0c000000;
baton_ns16550 = 0x10000000;
baton_i6300esb_pci = 0x30008000;
baton_i6300esb = 0x40000000;
