# The static library is always built. The command links it, or its own copy of it, so that it starts
# fast and can be moved.
with_static = get_option('default_library') != 'shared'
with_shared = get_option('default_library') != 'static'

# A release keeps the stripped library under 500 KB. -O3, alignment and unwind tables would add a
# fifth to it, for a percent or two of speed.
release_arguments = speed_arguments + cc.get_supported_arguments(
  '-fno-align-functions', '-fno-align-jumps', '-fno-align-labels', '-fno-align-loops',
  is_windows ? [] : '-fno-asynchronous-unwind-tables')
compiling = {
  'c_args': is_release ? release_arguments : [],
  'include_directories': private_includes,
  'dependencies': directx_headers,
  'gnu_symbol_visibility': 'hidden',
  'pic': with_shared or get_option('b_staticpic'),
}
compact = static_library('compact', compact_sources, kwargs: compiling,
                         override_options: is_release ? ['optimization=s'] : [])
core = static_library('dxflags', core_sources, kwargs: compiling,
                      objects: compact.extract_all_objects(recursive: false),
                      override_options: is_release ? ['optimization=2'] : [],
                      install: with_static)
dxflags_dep = declare_dependency(link_with: core, include_directories: public_includes)

core_for_command = []
if whole_program != [] and with_command
  core_for_command = static_library('whole', core_sources + compact_sources, c_args: whole_program,
                                    include_directories: private_includes,
                                    dependencies: directx_headers, build_by_default: false)
endif

version_script = files('dxflags.map')
if is_windows
  # A list, since dllexport in the objects would also mark whatever links the static library.
  exports = []
  foreach word : fs.read(version_script).split()
    exports += word.startswith('dxf_') ? [word.strip(';')] : []
  endforeach
  linkage = {
    'name_prefix': '',
    'vs_module_defs': configure_file(input: 'dxflags.def.in', output: 'dxflags.def',
                                     configuration: {'EXPORTS': '\n'.join(exports)}),
  }
else
  link_arguments = cc.get_supported_link_arguments(
    '-Wl,--version-script=' + meson.current_source_dir() / 'dxflags.map',
    # The linker may know packed relocations when the C library does not.
    cc.has_header_symbol('elf.h', 'DT_RELR') ? '-Wl,-z,pack-relative-relocs' : [])
  linkage = {
    'version': meson.project_version(),
    'soversion': '0',
    'link_depends': version_script,
    'link_args': link_arguments,
  }
endif
if with_shared
  shared_core = shared_library('dxflags', link_whole: core, install: true, kwargs: linkage)
endif

meson.override_dependency(
  'dxflags',
  declare_dependency(link_with: with_static ? core : shared_core,
                     include_directories: public_includes))

install_subdir(meson.project_source_root() / 'include/dxflags',
               install_dir: get_option('includedir'), install_tag: 'devel')

import('pkgconfig').generate(
  name: 'dxflags',
  description: 'What a compiled shader requires of the GPU, and whether its container says so',
  libraries: ['-L${libdir}', '-ldxflags'])

cmake_folder = get_option('libdir') / 'cmake/dxflags'
shared_folder = get_option(is_windows ? 'bindir' : 'libdir')
command_file = is_windows ? 'dxflags.exe' : 'dxflags'
import_library = cc.get_argument_syntax() == 'msvc' ? 'dxflags.lib' : 'dxflags.dll.a'
cmake_values = configuration_data({
  'VERSION': meson.project_version(),
  'POINTER_SIZE': cc.sizeof('void *'),
  'INCLUDE': get_option('includedir'),
  'STATIC': with_static ? get_option('libdir') / fs.name(core.full_path()) : '',
  'SHARED': with_shared ? shared_folder / fs.name(shared_core.full_path()) : '',
  'IMPORT': is_windows ? get_option('libdir') / import_library : '',
  'COMMAND': with_command ? get_option('bindir') / command_file : '',
})
import('cmake').configure_package_config_file(
  name: 'dxflags', input: 'dxflagsConfig.cmake.in', configuration: cmake_values,
  install_dir: cmake_folder)
configure_file(input: 'dxflagsConfigVersion.cmake.in', output: '@BASENAME@',
               configuration: cmake_values, install_dir: cmake_folder)
