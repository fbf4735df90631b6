# Each target, and how many mutations of its seeds the tests try. An input that once broke one goes
# in found/NAME.
fuzz_targets = {'container': 10000, 'bitstream': 30000, 'metadata': 10000, 'rdat': 20000}
# The command's zlib expands the sources in a PDB.
fuzz_zlib = with_command ? dependency('zlib', include_type: 'system') : []
fuzz_targets += with_command ? {'pdb': 5000} : {}

fuzz_dep = declare_dependency(
  link_whole: unpooled_arena,
  link_with: static_library('fuzz', 'fuzz.c', include_directories: private_includes),
  include_directories: private_includes,
  dependencies: dxflags_dep)
replay = static_library('replay', 'replay.c', c_args: '-D_GNU_SOURCE',
                        include_directories: private_includes)
with_libfuzzer = get_option('c_args').contains('-fsanitize=fuzzer-no-link')

foreach name, mutations : fuzz_targets
  program = executable('fuzz_' + name, name + '.c', link_whole: replay,
                       dependencies: [fuzz_dep, fuzz_zlib])
  test('mutate_' + name, program, suite: 'fuzz', timeout: 300,
       args: ['mutate', mutations.to_string(), meson.project_source_root() / 'tests' / 'data'])
  if import('fs').is_dir('found' / name)
    test('replay_' + name, program, suite: 'fuzz',
         args: ['replay', meson.current_source_dir() / 'found' / name])
  endif
  if with_libfuzzer
    executable('libfuzzer_' + name, name + '.c', link_args: '-fsanitize=fuzzer',
               dependencies: [fuzz_dep, fuzz_zlib])
  endif
endforeach
