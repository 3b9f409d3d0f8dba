foreach name, suite : {'clock': ['virt', 'clock'], 'plic': 'virt', 'stray': 'virt', 'sifive_uart': 'virt'}
  elf = executable(name + '.elf', name + '.c', include_directories: arch_private_includes, kwargs: test_firmware)
  test(name, board_emulator, args: [counted, elf.full_path()], depends: elf, suite: suite, kwargs: tap)
endforeach

foreach stride : ['1', '2', '4']
  elf = executable('ns16550-@0@.elf'.format(stride), 'ns16550.c', c_args: '-DNS16550_STRIDE=' + stride, kwargs: test_firmware)
  test('ns16550 with stride ' + stride, board_emulator, args: [counted, elf.full_path()], depends: elf, suite: 'virt', kwargs: tap)
endforeach

elf = executable('break.elf', 'break.c', kwargs: firmware)
test('break', python, args: files('test_break.py'), depends: elf, suite: 'virt', kwargs: python_test)
