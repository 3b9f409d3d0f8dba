project(
  'baton', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=2', 'debug=true'],
)

native = not meson.is_cross_build()
isa = host_machine.cpu()

if get_option('stack_guard') and not get_option('checks')
  error('The stack guard is one of the checks: leave out -Dchecks=false or -Dstack_guard=true')
endif

if native
  subdir('arch/host')
else
  board = get_option('board')
  if not import('fs').is_file('boards' / board / 'meson.build')
    error('There is no board "@0@": set -Dboard to a folder in boards/, such as virt'.format(board))
  endif
  arch_args = get_option('optimization') == 's' ? ['-msave-restore'] : []
  subdir('arch/rv32')
  subdir('boards' / board)
  subdir('linker')
endif
subdir('kernel')

includes = [kernel_includes, arch_includes]
section_args = ['-ffunction-sections', '-fdata-sections']

baton_lib = static_library(
  'baton', kernel_sources, arch_sources, board_sources,
  include_directories: [includes, arch_private_includes],
  c_args: [section_args, arch_args],
)

# libc calls back into Baton, so the library is linked whole and the linker drops what is unused.
baton_dep = declare_dependency(
  include_directories: includes,
  compile_args: section_args,
  link_whole: baton_lib,
  link_args: section_args + linker_args,
)
meson.override_dependency('baton', baton_dep)

image = find_program('tools/image')
meson.override_find_program('baton-image', image)
meson.override_find_program('baton-emulate', board_emulator)

if not meson.is_subproject()
  firmware = {'dependencies': baton_dep, 'link_depends': linker_scripts}
  subdir('apps')
  subdir('tests')
endif
