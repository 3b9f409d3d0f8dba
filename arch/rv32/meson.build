arch_includes = include_directories('include')
arch_private_includes = include_directories('.')
arch_sources = files('crt0.S', 'context.c', 'entry.S', 'guard.c', 'sweep.c', 'sweep_timing.S', 'trap.c')
