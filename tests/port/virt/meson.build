foreach name, suite : {'clock': ['virt', 'clock'], 'plic': 'virt', 'stray': 'virt'}
  elf = executable(name + '.elf', name + '.c', include_directories: arch_private_includes, kwargs: test_firmware)
  test(name, board_emulator, args: [counted, elf.full_path()], depends: elf, suite: suite, kwargs: tap)
endforeach
