foreach name : ['headers', 'packaging', 'project', 'run', 'trace']
  test(name, python, args: files('test_@0@.py'.format(name)), depends: apps, suite: 'tools', kwargs: python_test)
endforeach
