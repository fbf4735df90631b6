foreach layer : ['base', 'container', 'ir', 'loader', 'dxil', 'report', 'parts', 'check', 'spirv',
                 'target', 'diff', 'api']
  subdir(layer)
endforeach

core = static_library('dxflags', core_sources,
                      include_directories: private_includes,
                      dependencies: directx_headers,
                      gnu_symbol_visibility: 'hidden')
dxflags_dep = declare_dependency(link_with: core, include_directories: public_includes)

if get_option('command')
  subdir('host')
  subdir('inputs')
  subdir('llvm')
  subdir('cli')
endif
