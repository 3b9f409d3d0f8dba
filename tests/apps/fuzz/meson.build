# The code under test needs no kernel, so these are plain programs.
targets = {
  'log': files('../../../apps/logger/log.c'),
  'modbus': files('../../../apps/modbus/crc.c', '../../../apps/modbus/framer.c', '../../../apps/modbus/protocol.c'),
  'shell': files('../../../kernel/shell/line.c', '../../../kernel/shell/words.c'),
}
headers = baton_dep.partial_dependency(includes: true, compile_args: true)

foreach name, sources : targets
  elf = executable('replay-' + name, name + '.c', 'replay.c', sources, dependencies: headers)
  test('fuzz-' + name, elf, args: meson.current_source_dir() / 'corpus' / name, suite: 'fuzz', kwargs: tap)

  if meson.get_compiler('c').get_id() == 'clang'
    executable(
      'fuzz-' + name, name + '.c', sources,
      # The log's time goes on checksums, and tracing their loops would slow it for nothing.
      c_args: ['-fsanitize=fuzzer', name == 'log' ? '-fno-sanitize-coverage=trace-cmp' : []],
      link_args: '-fsanitize=fuzzer',
      dependencies: headers,
      build_by_default: false,
    )
  endif
endforeach
