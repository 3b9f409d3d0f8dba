# glibc's own tests of <threads.h>, from Debian's glibc-source package.
archive = run_command('sh', '-c', 'ls /usr/src/glibc/glibc-*.tar.xz', check: false).stdout().strip()
if archive == ''
  test('glibc-source is installed', find_program('false'), suite: 'glibc')
  subdir_done()
endif

names = [
  'call-once', 'cnd-basic', 'cnd-broadcast', 'cnd-timedwait', 'mtx-basic', 'mtx-recursive',
  'mtx-timedlock', 'mtx-trylock', 'thrd-detach', 'thrd-sleep', 'tss-basic',
]
files = []
members = []
foreach name : names
  files += 'tst-@0@.c'.format(name)
  members += '*/sysdeps/pthread/' + files[-1]
endforeach

sources = custom_target(
  'glibc-tests',
  output: files,
  command: ['tar', '-xmf', archive, '-C', '@OUTDIR@', '--strip-components=3', '--wildcards', members],
)

foreach index : range(names.length())
  elf = executable(
    names[index] + '.elf', sources[index],
    override_options: ['warning_level=0'],
    build_by_default: false,
    kwargs: firmware,
  )
  test(names[index], board_emulator, args: [counted, elf.full_path()], depends: elf, suite: 'glibc')
endforeach
