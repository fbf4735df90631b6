unit_tests += {'spirv_memory': files('test_memory.c')}
foreach name : ['rules', 'trim', 'reports', 'damaged']
  command_tests += {'spirv_' + name: files('test_@0@.py'.format(name))}
endforeach
corpus_tests += {'spirv_corpus': files('test_corpus.py')}

spirv_fuzzer = executable('fuzz_spirv', 'fuzz_spirv.c', link_whole: replay, dependencies: fuzz_dep,
                          include_directories: '../loader/fuzz')
test('mutate_spirv', spirv_fuzzer, suite: 'fuzz', timeout: 300,
     args: ['mutate', '30000', meson.project_source_root() / 'tests' / 'data',
            meson.project_source_root() / 'samples'])
if with_libfuzzer
  executable('libfuzzer_spirv', 'fuzz_spirv.c', link_args: '-fsanitize=fuzzer',
             dependencies: fuzz_dep, include_directories: '../loader/fuzz')
endif

if is_variable('dxflags')
  benchmark('spirv', python, args: files('benchmark.py'), env: test_environment, depends: dxflags,
            timeout: 600)
endif
