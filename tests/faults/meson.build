if get_option('checks')
  elf = executable('misuse.elf', 'misuse.c', kwargs: firmware)
  test('misuse', python, args: files('test_misuse.py'), depends: elf, suite: 'faults', kwargs: python_test)
endif
