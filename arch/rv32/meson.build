arch_includes = include_directories('include')
arch_private_includes = include_directories('.')
arch_sources = files('crt0.S', 'context.c', 'defaults.c', 'entry.S', 'guard.c', 'sweep.c', 'sweep_timing.S', 'trap.c')
arch_args = []

# For the files in which flash counts for more than speed. The first forbids tail calls.
cold_args = get_option('optimization') == 's' ? ['-msave-restore', '-DBATON_OUT_OF_LINE'] : []

# GCC would pad each string to a whole word.
if meson.get_compiler('c').get_id() == 'gcc'
  arch_args += '-malign-data=natural'
endif
