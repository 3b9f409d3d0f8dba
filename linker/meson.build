# A custom board's memory map is the firmware's to give.
linker_files = (board == 'custom' ? [] : [board + '.ld']) + ['sections.ld', 'fallbacks.ld']
linker_scripts = files(linker_files)

linker_folder = get_option('datadir') / 'baton/linker'
configure_file(
  input: 'libm.ld', output: 'libm.a', configuration: {'LIBRARY': 'libm.a'},
  install: installing, install_dir: linker_folder,
)

# The sizes come first: the scripts read them.
linker_flags = ['-Wl,--gc-sections', board_link_args, toolchain_link_args]
foreach size : ['flash_size', 'ram_size', 'irq_stack_size']
  if get_option(size) != 0
    linker_flags += '-Wl,--defsym=baton_@0@=@1@'.format(size, get_option(size))
  endif
endforeach

linker_args = ['-L' + meson.current_build_dir(), linker_flags]
foreach file : linker_files
  linker_args += '-T' + meson.current_source_dir() / file
endforeach
