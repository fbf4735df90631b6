project('packer', 'c')

executable('packer', 'packer.c', dependencies: dependency('dxflags', version: '>=0.1'),
           install: true)

# The gate. In a real build, `shaders` lists the targets that run dxc.
shaders = files('../features/TiledResources.dxil')
custom_target(input: shaders, output: 'check_shaders',
              build_by_default: true, build_always_stale: true,
              command: [find_program('dxflags'), 'check', '--target', 'fl12_0+sm6.6', '@INPUT@'])
