arch_includes = include_directories('include')
arch_private_includes = include_directories('.')
arch_sources = files('crt0.S', 'context.c', 'defaults.c', 'entry.S', 'guard.c', 'sweep.c', 'sweep_timing.S', 'trap.c')
arch_args = get_option('optimization') == 's' ? ['-msave-restore'] : []
