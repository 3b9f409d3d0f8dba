test('apps', python, args: files('test_apps.py'), depends: apps, suite: 'apps', kwargs: python_test)

if board in ['virt', 'host']
  subdir('modbus')
  subdir('logger')
endif
if native
  subdir('fuzz')
endif
