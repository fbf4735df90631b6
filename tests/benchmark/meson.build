subjects = {'library': [], 'stream': [], 'dxc': cc.find_library('dl', required: false)}
arguments = [dxflags, meson.current_build_dir(), meson.project_source_root() / 'samples',
             '--corpus=' + get_option('corpus'), '--dxc=' + get_option('dxc')]
if is_variable('llvm_dep')
  subjects += {'llvm': llvm_dep}
endif

programs = [executable('launch', 'launch.c', c_args: '-D_GNU_SOURCE')]
foreach name, dependency : subjects
  programs += executable('time_' + name, name + '.c', 'passes.c', c_args: '-D_GNU_SOURCE',
                         include_directories: private_includes,
                         dependencies: [dxflags_dep, dependency])
endforeach

benchmark('peers', python, timeout: 1800, depends: programs, env: test_environment,
          args: [files('benchmark.py'), arguments, 'llvm' in subjects ? '--with-llvm' : []])
benchmark('commands', python, timeout: 1800, depends: programs, env: test_environment,
          args: [files('commands.py'), arguments])
