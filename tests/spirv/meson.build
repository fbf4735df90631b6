unit_tests += {'spirv_memory': files('test_memory.c')}
foreach name : ['rules', 'trim', 'reports', 'damaged']
  command_tests += {'spirv_' + name: files('test_@0@.py'.format(name))}
endforeach
corpus_tests += {'spirv_corpus': files('test_corpus.py')}

if is_variable('dxflags')
  benchmark('spirv', python, args: files('benchmark.py'), env: test_environment, depends: dxflags,
            timeout: 600)
endif
