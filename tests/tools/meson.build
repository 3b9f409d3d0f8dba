foreach name : ['headers', 'project', 'run', 'trace']
  test(name, python, args: files('test_@0@.py'.format(name)), suite: 'tools', kwargs: python_test)
endforeach
