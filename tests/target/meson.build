unit_tests += {
  'target_devices': files('judging.c', 'test_devices.c'),
  'target_file': files('judging.c', 'test_file.c'),
}
command_tests += {'target_command': files('test_command.py')}
corpus_tests += {'target_corpus': files('test_corpus.py')}

if add_languages('cpp', native: false, required: false)
  # The mock device is made in C, so it has no type information for a sanitizer to check.
  test('target_live_device',
       executable('test_live_device', 'judging.c', 'live_device.cpp', 'test_live_device.c',
                  dependencies: [unit_test_dep, directx_headers],
                  override_options: ['cpp_rtti=false']),
       suite: 'unit')
endif
