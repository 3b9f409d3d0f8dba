models = {
  'model': ['generate.c', 'main.c', 'model.c', 'objects.c'],
  'work_model': ['work_main.c', 'work_model.c'],
}
foreach name, sources : models
  elf = executable(name + '.elf', sources, 'programs.c', kwargs: firmware)
  test(name.replace('_', ' '), elf, args: '300000', suite: 'model', timeout: 200)
endforeach
