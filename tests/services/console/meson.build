elf = executable('console.elf', 'console.c', kwargs: firmware)
test('console', python, args: files('test_console.py'), depends: elf, suite: 'console', kwargs: python_test)
