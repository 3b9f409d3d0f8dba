if not get_option('checks')
  hook = executable('hook.elf', 'hook.c', kwargs: firmware)
  test('brief', python, args: files('test_brief.py'), depends: [apps, hook], suite: 'faults', kwargs: python_test)
  subdir_done()
endif

misuse = executable('misuse.elf', 'misuse.c', kwargs: firmware)
scenes = executable('scenes.elf', 'scenes.c', kwargs: firmware)

if get_option('reports') == 'codes' and not native
  test('codes', python, args: files('test_codes.py'), depends: [misuse, scenes, apps], suite: 'faults', kwargs: python_test)
  subdir_done()
endif

test('misuse', python, args: files('test_misuse.py'), depends: misuse, suite: 'faults', kwargs: python_test)

foreach name, suite : native ? {'reports': 'faults'} : {'reports': 'faults', 'traps': 'faults', 'gdb': 'gdb'}
  test(name, python, args: files('test_@0@.py'.format(name)), depends: [scenes, apps], suite: suite, kwargs: python_test)
endforeach
