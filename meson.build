project('dxflags', 'c',
        version: '0.1.0',
        license: 'MIT',
        meson_version: '>=0.61',
        default_options: ['c_std=c11', 'buildtype=release', 'warning_level=3'])

cc = meson.get_compiler('c')
add_project_arguments(
  cc.get_supported_arguments(
    '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2',
    '-Wundef', '-Wvla', '-Wwrite-strings', '-Wno-missing-field-initializers'),
  '-DDXF_VERSION_TEXT="@0@"'.format(meson.project_version()),
  language: 'c')

public_includes = include_directories('include')
private_includes = include_directories('include', 'src', '.')
directx_headers = dependency('DirectX-Headers', include_type: 'system').partial_dependency(
  compile_args: true, includes: true)

# Each folder adds its files: to the library, which links only libc, or to the command.
core_sources = []
command_sources = []
command_dependencies = []
subdir('flags')
subdir('rdat')
subdir('src')

# It is made here so that it lands at the top of the build folder.
if get_option('command')
  dxflags = executable('dxflags', command_sources,
                       include_directories: private_includes,
                       dependencies: [dxflags_dep] + command_dependencies,
                       install: true)
endif

subdir('tests')
