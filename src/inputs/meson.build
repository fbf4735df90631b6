libarchive = dependency('libarchive')
inputs_arguments = ['-D_POSIX_C_SOURCE=200809L']
if host_machine.system() == 'linux'
  # It is loaded when needed: see libarchive.h. Every 3.x release has this name.
  inputs_arguments += '-DLIBARCHIVE_SONAME="libarchive.so.13"'
  libarchive = [libarchive.partial_dependency(compile_args: true, includes: true),
                cc.find_library('dl')]
endif

inputs_sources = files(
  'archive.c', 'batch.c', 'exclude.c', 'file.c', 'guess.c', 'lexer.c', 'libarchive.c', 'pack.c',
  'progress.c', 'run.c', 'scan.c', 'source.c', 'stream.c', 'tally.c', 'walk.c', 'zstd.c')
inputs_dependencies = [libarchive, dependency('libzstd', kwargs: small_libraries), host_dep,
                       dxflags_dep]
inputs_dep = declare_dependency(
  link_with: static_library('inputs', inputs_sources,
                            c_args: inputs_arguments + whole_program,
                            include_directories: private_includes,
                            dependencies: inputs_dependencies),
  dependencies: inputs_dependencies)
command_dependencies += inputs_dep
