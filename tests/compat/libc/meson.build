add_languages('cpp', native: false)
cpp17 = {'override_options': ['cpp_std=c++17']}
headers = baton_dep.partial_dependency(includes: true, compile_args: true)

images = {
  'every function': executable(
    'every_function.elf', 'every_function.c',
    override_options: ['c_std=c11'], link_args: '-lm', kwargs: test_firmware,
  ),
  'hosted': executable('hosted.elf', 'hosted.c', kwargs: test_firmware),
  'heap': executable('heap.elf', 'heap.c', kwargs: test_firmware),
  'files': executable(
    'files.elf', 'files.c',
    link_with: static_library('ram_file', 'ram_file.c', dependencies: headers), kwargs: test_firmware,
  ),
  'C++ runtime': executable('cxx_runtime.elf', 'cxx_runtime.cpp', kwargs: test_firmware + cpp17),
  'C++ replaced': executable(
    'cxx_replaced.elf', 'cxx_runtime.cpp', cpp_args: '-DREPLACED', kwargs: test_firmware + cpp17,
  ),
}
foreach name, elf : images
  test(name, board_emulator, args: [counted, elf.full_path()], depends: elf, suite: 'libc', kwargs: tap)
endforeach

elf = executable('atomics.elf', 'atomics.c', kwargs: test_firmware)
test('atomics', board_emulator, args: [counted, elf.full_path()], depends: elf, suite: ['libc', 'atomics'], kwargs: tap)

if get_option('checks')
  elf = executable('endings.elf', 'endings.cpp', cpp_args: '-fstack-protector-strong', kwargs: firmware + cpp17)
  test('endings', python, args: files('test_endings.py'), depends: elf, suite: 'libc', kwargs: python_test)
endif
