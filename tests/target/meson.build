unit_tests += {
  'targets': files('judging.c', 'test_targets.c'),
  'target_file': files('judging.c', 'test_target_file.c'),
}
command_tests += {'target_command': files('test_command.py')}
corpus_tests += {'target_corpus': files('test_corpus.py')}

if add_languages('cpp', native: false, required: false)
  # The mock device is made in C, so it has no type information for a sanitizer to check.
  test('live_device',
       executable('test_live_device', 'judging.c', 'live_device.cpp', 'test_live_device.c',
                  dependencies: [unit_test_dep, directx_headers],
                  override_options: ['cpp_rtti=false']),
       suite: 'unit')
endif

target_fuzz_dep = declare_dependency(sources: files('fuzz_target_file.c'), dependencies: fuzz_dep,
                                     include_directories: '../loader/fuzz')
test('mutate_target_file',
     executable('fuzz_target_file', link_whole: replay, dependencies: target_fuzz_dep),
     args: ['mutate', '2000', meson.project_source_root() / 'tests' / 'data' / 'targets'],
     suite: 'fuzz', timeout: 300)
if with_libfuzzer
  executable('libfuzzer_target_file', link_args: '-fsanitize=fuzzer', dependencies: target_fuzz_dep)
endif
