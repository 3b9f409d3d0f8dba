linker_scripts = files(board + '.ld', 'sections.ld')

# The sizes come first: the scripts read them.
linker_args = []
foreach size : ['flash_size', 'ram_size', 'irq_stack_size']
  if get_option(size) != 0
    linker_args += '-Wl,--defsym=baton_@0@=@1@'.format(size, get_option(size))
  endif
endforeach

linker_args += [
  '-nostartfiles',
  '-Wl,--gc-sections',
  '-Wl,--orphan-handling=error',
  '-T' + meson.current_source_dir() / board + '.ld',
  '-T' + meson.current_source_dir() / 'sections.ld',
]
