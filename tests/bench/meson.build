bench = executable(
  'bench.elf', 'conventional.S', 'latency.c', 'main.c', 'switching.c', 'timeouts.c', 'waiting.c',
  kwargs: firmware,
)
minimal = executable('minimal.elf', 'minimal.c', kwargs: firmware)
executable('small_part.elf', 'small_part.c', kwargs: firmware)
