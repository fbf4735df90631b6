project('dxflags', 'c',
        version: '0.1.0',
        license: 'MIT',
        meson_version: '>=0.63',
        default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3',
                          'default_library=both', 'pkgconfig.relocatable=true'])

cc = meson.get_compiler('c')
fs = import('fs')
is_windows = host_machine.system() == 'windows'
add_project_arguments(
  cc.get_supported_arguments(
    '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2',
    '-Wundef', '-Wvla', '-Wwrite-strings', '-Wno-missing-field-initializers'),
  '-DDXF_VERSION_TEXT="@0@"'.format(meson.project_version()),
  language: 'c')

public_includes = include_directories('include')
private_includes = include_directories('include', 'src', '.')
directx_headers = dependency('DirectX-Headers', version: '>=1.606', include_type: 'system')
directx_headers = directx_headers.partial_dependency(compile_args: true, includes: true)

# A project that embeds the library need not have what the command links.
with_command = get_option('command')
foreach name : meson.is_subproject() ? ['jansson', 'libarchive', 'libzstd', 'zlib'] : []
  with_command = with_command and dependency(name, required: false).found()
endforeach

# Loading three shared libraries is a tenth of a run on one small shader.
small_libraries = {}
if get_option('quick_start') and host_machine.system() == 'linux'
  small_libraries = {'static': true}
endif

# GCC's defaults for these stall on the small structs that a check is made of.
is_release = get_option('buildtype') == 'release'
speed_arguments = cc.get_supported_arguments(
  '-mstringop-strategy=libcall', '-fno-tree-slp-vectorize', is_windows ? [] : '-fno-plt')

# The command is then optimized as one program, with its own copy of the library's code.
whole_program = []
if is_release and not is_windows and cc.get_id() == 'gcc' and cc.has_link_argument('-flto=auto')
  whole_program = speed_arguments + ['-flto=auto']
endif

# Each folder adds its files: to the library, which links only libc, or to the command.
core_sources = []
compact_sources = [] # also the library's, but so little time is spent here that size counts more
command_sources = []
command_dependencies = []
subdir('flags')
subdir('rdat')
subdir('src')

# It is made here so that it lands at the top of the build folder.
if with_command
  dxflags = executable('dxflags', command_sources,
                       c_args: whole_program,
                       link_args: whole_program,
                       link_whole: core_for_command,
                       include_directories: private_includes,
                       dependencies: [dxflags_dep] + command_dependencies,
                       install: true)
  meson.override_find_program('dxflags', dxflags)
  alias_target('programs', dxflags, get_variable('dxflags_llvm', []))
  subdir('docs')
endif

subdir('tests')

summary({'library': get_option('default_library'),
         'command': with_command,
         'libLLVM reader': is_variable('dxflags_llvm'),
         'manual page and completion': is_variable('manual_page')},
        bool_yn: true)
