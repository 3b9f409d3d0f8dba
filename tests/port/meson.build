subdir(native ? 'host' : 'rv32')
if board == 'virt'
  subdir('virt')
endif
