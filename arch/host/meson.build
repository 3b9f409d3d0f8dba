arch_includes = include_directories('include')
arch_private_includes = []
arch_sources = files('context.c', 'libc.c', 'machine.c', 'thread.c')
arch_args = ['-D_GNU_SOURCE']

# The simulated machine stands in for a board and its linker scripts.
board = 'host'
board_sources = []
board_clock_hz = 10000000
board_irq_count = 64
board_console_irq = 63
board_emulator = find_program('emulate')
linker_args = ['-Wl,--wrap=main,--wrap=exit', '-lm']
linker_scripts = []
