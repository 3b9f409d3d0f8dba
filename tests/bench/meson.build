bench = executable(
  'bench.elf', 'conventional.S', 'latency.c', 'main.c', 'switching.c', 'waiting.c',
  kwargs: firmware,
)
minimal = executable('minimal.elf', 'minimal.c', kwargs: firmware)
