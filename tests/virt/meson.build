foreach name, suite : {'clock': ['virt', 'clock'], 'plic': 'virt'}
  elf = executable(name + '.elf', name + '.c', kwargs: test_firmware)
  test(name, board_emulator, args: [counted, elf.full_path()], depends: elf, suite: suite, kwargs: tap)
endforeach

elf = executable('console.elf', 'console.c', kwargs: firmware)
test('console', python, args: files('test_console.py'), depends: elf, suite: 'virt', kwargs: python_test)
