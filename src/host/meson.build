platform = is_windows ? 'windows' : 'posix'
host_sources = files('decode.c', 'error.c', 'file.c', 'system.c', 'text.c')
foreach name : ['process.c', 'read.c', 'system.c', 'write.c']
  host_sources += files(platform / name)
endforeach

host_arguments = ['-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64']
# ThreadSanitizer does not know close_range(), and so takes a reused descriptor for a shared one.
if (get_option('b_sanitize') != 'thread' and
    cc.has_header_symbol('unistd.h', 'close_range', args: host_arguments))
  host_arguments += '-DHAS_CLOSE_RANGE'
endif

host_dep = declare_dependency(
  link_with: static_library('host', host_sources,
                            c_args: host_arguments + whole_program,
                            include_directories: private_includes,
                            dependencies: threads),
  dependencies: threads)
command_dependencies += host_dep
