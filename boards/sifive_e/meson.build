# The clock's rate is QEMU 7.2's. On the chip, and in later versions of QEMU, it is 32768.
settings += {'clock_hz': 10000000, 'irq_count': 53, 'console_irq': 3}
board_drivers = ['clint', 'plic', 'sifive_uart']
board_isas = ['rv32imac', 'rv32i', 'rv32emac']

# The bootloader of revision B is smaller.
bootloader_size = get_option('board_revision') == 'b' ? '0x10000' : '0x400000'
board_link_args = ['-Wl,--defsym=baton_bootloader_size=' + bootloader_size]
