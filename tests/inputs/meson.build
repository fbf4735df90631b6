if not with_command
  subdir_done()
endif

list_inputs = executable('list_inputs', 'list_inputs.c', include_directories: private_includes,
                         dependencies: inputs_dep)
test_environment.set('DXF_LIST_INPUTS', list_inputs.full_path())

command_test_programs += list_inputs
command_tests += {
  'inputs_paths': files('test_paths.py'),
  'inputs_forms': files('test_forms.py'),
  'inputs_faults': files('test_faults.py'),
}
corpus_tests += {'inputs_corpus': files('test_corpus.py')}

if host_machine.system() != 'windows'
  test('inputs_host',
       executable('test_host', 'test_host.c', c_args: '-D_XOPEN_SOURCE=700',
                  dependencies: [unit_test_dep, host_dep]),
       suite: 'unit')
endif
