elf = executable('model.elf', 'generate.c', 'main.c', 'model.c', 'objects.c', kwargs: firmware)
test('model', elf, args: '300000', suite: 'model', timeout: 200)
