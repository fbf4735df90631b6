unit_tests += {
  'diff_causes': files('test_causes.c'),
  'diff_baseline': files('test_baseline.c'),
}
corpus_tests += {'diff_corpus': files('test_corpus.py')}
command_tests += {
  'diff': files('test_command.py'),
  'documents': files('test_documents.py'),
}

lock_fuzzer = executable('fuzz_lock', 'fuzz_lock.c', link_whole: replay, dependencies: fuzz_dep,
                         include_directories: '../loader/fuzz')
test('mutate_lock', lock_fuzzer, suite: 'fuzz', timeout: 300,
     args: ['mutate', '20000', meson.project_source_root() / 'tests' / 'data'])
if with_libfuzzer
  executable('libfuzzer_lock', 'fuzz_lock.c', link_args: '-fsanitize=fuzzer',
             dependencies: fuzz_dep, include_directories: '../loader/fuzz')
endif
