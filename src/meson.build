foreach layer : ['base', 'container', 'ir', 'loader', 'dxil', 'report', 'parts', 'check', 'spirv',
                 'target', 'diff', 'api']
  subdir(layer)
endforeach
subdir('library')

# For the command and the tests.
threads = is_windows ? cc.find_library('winpthread', required: false) : dependency('threads')

if with_command
  subdir('host')
  subdir('inputs')
  subdir('llvm')
  subdir('cli')
endif
