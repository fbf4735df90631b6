# The `package` suite builds the project several times over, so it runs only when asked for.
add_test_setup('quick', exclude_suites: 'package', is_default: true)

# These two use the library as it ships, so without the arena of the other unit tests.
as_shipped = declare_dependency(sources: files('shader_files.c'), compile_args: '-D_GNU_SOURCE',
                                link_with: support, include_directories: '../support',
                                dependencies: [dxflags_dep, cmocka])
test('package_threads',
     executable('test_threads', 'test_threads.c', dependencies: [as_shipped, threads]),
     env: test_environment, suite: 'unit', timeout: 600)
test('package_million_calls',
     executable('test_million_calls', 'test_million_calls.c', dependencies: as_shipped),
     env: test_environment, suite: 'package', timeout: 600)

if not with_command or not with_shared
  subdir_done()
endif

packer = executable('packer', '../../samples/embed/packer.c', link_with: shared_core,
                    include_directories: public_includes)
test_environment.set('DXF_PACKER', packer.full_path())
test_environment.set('DXF_SHARED_LIBRARY', shared_core.full_path())
if is_windows
  test_environment.set('DXF_WINDOWS_COMMAND', dxflags.full_path())
  test('package_wine', python, args: files('test_wine.py'), env: test_environment,
       depends: [dxflags, packer], suite: 'command', timeout: 1200)
  subdir_done()
endif

command_tests += {'package_packer': files('test_packer.py')}
command_test_programs += packer

# A sanitizer adds to what a library links and exports, and Python cannot load such a one.
if get_option('b_sanitize') == 'none' and host_machine.system() == 'linux'
  test_environment.set('DXF_STATIC_LIBRARY', core.full_path())
  command_tests += {'package_symbols': files('test_symbols.py'),
                    'package_ctypes': files('test_ctypes.py')}
endif

foreach name : ['headers', 'installation', 'subproject']
  test('package_' + name, python, args: files('test_' + name + '.py'), env: test_environment,
       depends: dxflags, suite: 'package', timeout: 1200)
endforeach
