board_sources = files(
  'board.c',
  '../drivers/clint.c',
  '../drivers/i6300esb.c',
  '../drivers/ns16550.c',
  '../drivers/plic.c',
)
board_clock_hz = 10000000
board_irq_count = 64
board_console_irq = 10
board_emulator = find_program('emulate')
