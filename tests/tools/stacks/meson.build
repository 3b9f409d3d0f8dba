worst = executable('worst.elf', 'worst.c', kwargs: firmware)
test('bounds', python, args: files('test_bounds.py'), depends: [apps, worst], suite: 'stacks', kwargs: python_test)

wrong = executable('wrong.elf', 'wrong.c', kwargs: firmware)
noted = executable('noted.elf', 'wrong.c', c_args: '-DNOTED', kwargs: firmware)
handed = executable('handed.elf', 'handed.c', kwargs: firmware)
test('stack check', python, args: files('test_check.py'), depends: [wrong, noted, handed], suite: 'stacks', kwargs: python_test)
