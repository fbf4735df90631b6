foreach layer : ['base', 'container', 'ir', 'loader', 'dxil', 'report', 'parts', 'check', 'spirv',
                 'target', 'diff', 'api']
  subdir(layer)
endforeach
subdir('library')

if with_command
  subdir('host')
  subdir('inputs')
  subdir('llvm')
  subdir('cli')
endif
