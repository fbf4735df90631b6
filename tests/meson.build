cmocka = dependency('cmocka', required: get_option('tests').disable_auto_if(meson.is_subproject()))
if not cmocka.found()
  subdir_done()
endif

python = find_program('python3')
test_environment = environment({
  'DXF_SOURCE': meson.project_source_root(),
  'DXF_CORPUS': get_option('corpus'),
  'PYTHONPATH': meson.current_source_dir() / 'support',
  'PYTHONDONTWRITEBYTECODE': '1',
})
# The tests of the command need POSIX; tests/package holds the Windows command against the native one.
tests_command = with_command and not is_windows
if tests_command
  test_environment.set('DXFLAGS', dxflags.full_path())
endif

# The library again, with every allocation apart: see src/base/arena.c.
unpooled_arena = static_library('unpooled_arena', '../src/base/arena.c',
                                c_args: '-DDXF_ARENA_UNPOOLED',
                                include_directories: private_includes)
support = static_library('support', 'support/support.c', include_directories: private_includes,
                         dependencies: cmocka)
unit_test_dep = declare_dependency(
  link_whole: unpooled_arena,
  link_with: support,
  include_directories: [private_includes, include_directories('support')],
  dependencies: [dxflags_dep, cmocka])

# Each folder adds to these: cmocka programs, and Python scripts that run the command. The tests
# in corpus_tests run only when the `corpus` option is set.
unit_tests = {}
command_tests = {}
command_test_programs = with_command ? [dxflags, get_variable('dxflags_llvm', [])] : []
corpus_tests = {}
foreach area : ['core', 'loader', 'rdat', 'spirv', 'target', 'diff', 'inputs', 'cli', 'package',
                'fuzz']
  subdir(area)
endforeach

foreach name, sources : unit_tests
  test(name, executable('test_' + name, sources, dependencies: unit_test_dep),
       env: test_environment, suite: 'unit', timeout: 300)
endforeach
if tests_command
  foreach name, script : command_tests
    test(name, python, args: script, env: test_environment, depends: command_test_programs,
         suite: 'command', timeout: 600)
  endforeach
  foreach name, script : get_option('corpus') == '' ? {} : corpus_tests
    test(name, python, args: script, env: test_environment, depends: dxflags, suite: 'corpus',
         timeout: 1200)
  endforeach
  subdir('benchmark')
endif
