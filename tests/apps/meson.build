test('apps', python, args: files('test_apps.py'), depends: apps, suite: 'apps', kwargs: python_test)
