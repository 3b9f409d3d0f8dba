clock_hz = get_option('clock_hz')

configure_file(
  input: 'config.h.in',
  output: 'config.h',
  configuration: {
    'checks': get_option('checks').to_int(),
    'stack_guard': get_option('stack_guard').to_int(),
    'trace': get_option('trace'),
    'clock_hz': clock_hz != 0 ? clock_hz : board_clock_hz,
    'slice_ms': get_option('slice_ms'),
    'main_stack_size': get_option('main_stack_size'),
    'irq_count': board_irq_count,
    'console_irq': board_console_irq,
  },
)
