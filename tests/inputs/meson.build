if not get_option('command')
  subdir_done()
endif

list_inputs = executable('list_inputs', 'list_inputs.c', include_directories: private_includes,
                         dependencies: inputs_dep)
test_environment.set('DXF_LIST_INPUTS', list_inputs.full_path())

command_tests += {
  'paths': files('test_paths.py'),
  'forms': files('test_forms.py'),
}
