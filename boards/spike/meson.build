settings += {'clock_hz': 10000000, 'irq_count': 1, 'console_irq': 0}
board_drivers = ['clint']
