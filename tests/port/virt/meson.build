foreach name, suite : {'clock': ['virt', 'clock'], 'plic': 'virt'}
  elf = executable(name + '.elf', name + '.c', kwargs: test_firmware)
  test(name, board_emulator, args: [counted, elf.full_path()], depends: elf, suite: suite, kwargs: tap)
endforeach
