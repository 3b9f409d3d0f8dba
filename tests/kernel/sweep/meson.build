sweeps = {}
foreach name : ['harness', 'suspend', 'tasks', 'work', 'timers', 'close', 'messages']
  sweeps += {name: [[name + '.c'], [], []]}
endforeach
sweeps += {'section': [['section.c', 'box.c', '../tour.c'], [], []]}
foreach box : ['stream', 'record', 'queue', 'flags', 'pool', 'sem']
  sweeps += {box: [['objects.c', 'box.c'], ['-DBOX=@0@_box'.format(box)], []]}
endforeach

# The linker puts a fake in place of the UART's driver, which it can't do after LTO.
if not get_option('b_lto')
  wraps = []
  foreach call : ['put', 'get', 'notify']
    wraps += '-Wl,--wrap=baton_board_console_' + call
  endforeach
  sweeps += {'console': [['console.c', 'uart.c'], [], wraps]}
endif

# The statistics of a trace branch on the clock, so that one try would not be like the next.
if get_option('trace') > 0
  sweeps = {'harness': sweeps['harness']}
endif

foreach name, parts : sweeps
  elf = executable(
    name + '.elf', parts[0], 'scene.c', '../../port/rv32/registers.S',
    c_args: parts[1],
    link_args: parts[2],
    include_directories: '../../port/rv32',
    kwargs: test_firmware,
  )
  test('sweep ' + name, board_emulator, args: [counted, elf.full_path()], depends: elf, suite: 'sweep', kwargs: tap)
endforeach
