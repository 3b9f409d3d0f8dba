elf = executable('shell.elf', 'shell.c', kwargs: firmware)
test('shell', python, args: files('test_shell.py'), depends: elf, suite: 'shell', kwargs: python_test)
