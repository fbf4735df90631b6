# The command looks for the program from its own folder, so that an installation can be moved:
# first where it is installed, then where it is built.
from = (get_option('prefix') / get_option('bindir')).split('/')
to = (get_option('prefix') / get_option('libexecdir')).split('/')
up = []
down = []
foreach i : range(from.length() + to.length())
  if up + down != [] or from.get(i, '') != to.get(i, '')
    up += i < from.length() ? ['..'] : []
    down += i < to.length() ? [to[i]] : []
  endif
endforeach
folders = '"@0@", "src/llvm"'.format('/'.join(['.'] + up + down))
configure_file(output: 'location.h', configuration: {'LLVM_PROGRAM_FOLDERS': folders})
command_dependencies += declare_dependency(include_directories: include_directories('..'))

# Meson's own llvm dependency would need a C++ compiler, which the C API does not.
llvm_option = get_option('llvm').require(
  host_machine.system() != 'windows' and not meson.is_cross_build(),
  error_message: 'dxflags-llvm needs a native build with POSIX resource limits')
llvm_config = find_program('llvm-config', version: '>=14', required: llvm_option)
if not llvm_config.found()
  subdir_done()
endif
llvm = {}
foreach question : ['includedir', 'libdir', 'libs']
  llvm += {question: run_command(llvm_config, '--link-shared', '--' + question,
                                 check: false).stdout().strip()}
endforeach
llvm_args = ['-isystem', llvm['includedir']]
if not cc.has_header('llvm-c/Core.h', args: llvm_args, required: llvm_option)
  subdir_done()
endif

llvm_dep = declare_dependency(
  sources: files('parse.c'),
  compile_args: llvm_args,
  link_args: ['-L' + llvm['libdir'], '-Wl,-rpath,' + llvm['libdir']] + llvm['libs'].split())
with_sanitizer = get_option('b_sanitize') != 'none'
dxflags_llvm = executable(
  'dxflags-llvm', 'main.c', 'translate.c', 'types.c',
  c_args: ['-D_GNU_SOURCE', '-DWITH_SANITIZER=@0@'.format(with_sanitizer.to_int())],
  include_directories: private_includes,
  dependencies: [dxflags_dep, llvm_dep],
  install_rpath: llvm['libdir'],
  install: true,
  install_dir: get_option('libexecdir'))
