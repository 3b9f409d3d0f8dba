elf = executable('machine.elf', 'machine.c', kwargs: test_firmware)
test('machine', elf, suite: 'host', kwargs: tap)

elf = executable('trap.elf', 'trap.c', kwargs: firmware)
test('trap', python, args: files('test_trap.py'), depends: elf, suite: 'host', kwargs: python_test)
