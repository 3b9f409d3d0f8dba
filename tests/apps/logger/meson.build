logger = meson.project_source_root() / 'apps/logger'

if native
  elf = executable(
    'store.elf', 'chip.c', 'store.c', logger / 'flash.c', logger / 'log.c',
    include_directories: '../../../apps/logger',
    kwargs: test_firmware,
  )
  test('store', elf, suite: 'logger', kwargs: tap)
else
  small_part = []
  if isa == 'rv32imac' and get_option('optimization') in ['2', 's'] and get_option('trace') == 0
    small_part = ['-Wl,--defsym=baton_flash_size=65536', '-Wl,--defsym=baton_ram_size=16384']
  endif
  elf = executable('logger.elf', app_sources['logger'], link_args: small_part, kwargs: firmware)
  foreach name : ['logger', 'hour', 'power']
    test(name, python, args: files('test_@0@.py'.format(name)), depends: elf, suite: 'logger', kwargs: python_test)
  endforeach
endif
