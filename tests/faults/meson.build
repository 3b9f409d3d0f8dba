if not get_option('checks')
  test('brief', python, args: files('test_brief.py'), depends: apps, suite: 'faults', kwargs: python_test)
  subdir_done()
endif

misuse = executable('misuse.elf', 'misuse.c', kwargs: firmware)
test('misuse', python, args: files('test_misuse.py'), depends: misuse, suite: 'faults', kwargs: python_test)

scenes = executable('scenes.elf', 'scenes.c', kwargs: firmware)
test('reports', python, args: files('test_reports.py'), depends: [scenes, apps], suite: 'faults', kwargs: python_test)
test('gdb', python, args: files('test_gdb.py'), depends: scenes, suite: 'gdb', kwargs: python_test)
