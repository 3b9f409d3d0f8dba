harness = declare_dependency(
  include_directories: 'harness',
  link_whole: static_library(
    'harness', 'harness/test.c',
    dependencies: baton_dep.partial_dependency(includes: true, compile_args: true),
  ),
)
test_firmware = firmware + {'dependencies': [baton_dep, harness]}

# Tests name their image by path: given the target, Meson would skip them for want of a wrapper.
counted = ['--isa', isa, '--time', 'counted']
tap = {'protocol': 'tap', 'timeout': 200}

python = find_program('/usr/bin/python3', 'python3')
python_test = tap + {
  'env': {
    'BATON_BUILD': meson.project_build_root(),
    'BATON_EMULATE': board_emulator.full_path(),
    'BATON_ISA': isa,
    'PYTHONDONTWRITEBYTECODE': '1',
    'PYTHONPATH': meson.current_source_dir() / 'harness',
  },
}

subdir('bench')
subdir('kernel')
subdir('rv32')
subdir('virt')
subdir('faults')
subdir('glibc')
subdir('apps')
subdir('tools')
