foreach name : [
  'cond', 'coro', 'fairness', 'flags', 'group', 'many', 'mutex', 'pool', 'queue', 'sem', 'stats',
  'status', 'stream', 'task', 'time', 'timeouts', 'waits', 'work',
]
  if name in ['many', 'timeouts'] and board == 'sifive_e'
    continue # their tasks don't fit
  endif
  elf = executable(name + '.elf', name + '.c', kwargs: test_firmware)
  test(
    name, board_emulator,
    args: [counted, elf.full_path()],
    depends: elf,
    suite: name == 'time' ? ['kernel', 'clock'] : 'kernel',
    kwargs: tap,
  )
endforeach

if native
  subdir('model')
elif board == 'virt'
  subdir('sweep')
endif
