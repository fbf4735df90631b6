# Each target: how many mutations the tests try, the folders of its seeds, and what else it links.
# An input that once broke one goes in found/NAME.
data = meson.project_source_root() / 'tests/data'
fuzz_targets = {
  'container': [10000, data, []],
  'bitstream': [30000, data, []],
  'metadata': [10000, data, []],
  'rdat': [20000, data, []],
  'spirv': [30000, [data, meson.project_source_root() / 'samples'], []],
  'lock': [20000, data, []],
  'target_file': [2000, data / 'targets', []],
}
if with_command
  fuzz_targets += {
    'pdb': [5000, data, dependency('zlib', include_type: 'system')],
    'forms': [5000, data / 'forms', inputs_dep],
  }
endif

fuzz_dep = declare_dependency(
  link_whole: unpooled_arena,
  link_with: static_library('fuzz', 'fuzz.c', include_directories: private_includes),
  include_directories: private_includes,
  dependencies: dxflags_dep)
replay = static_library('replay', 'replay.c', c_args: '-D_GNU_SOURCE',
                        include_directories: private_includes)

foreach name, row : fuzz_targets
  dependencies = [fuzz_dep, row[2]]
  program = executable('fuzz_' + name, name + '.c', link_whole: replay, dependencies: dependencies)
  test('mutate_' + name, program, suite: 'fuzz', timeout: 300,
       args: ['mutate', row[0].to_string(), row[1]])
  if fs.is_dir('found' / name)
    test('replay_' + name, program, suite: 'fuzz',
         args: ['replay', meson.current_source_dir() / 'found' / name])
  endif
  if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
    executable('libfuzzer_' + name, name + '.c', link_args: '-fsanitize=fuzzer',
               dependencies: dependencies)
  endif
endforeach
