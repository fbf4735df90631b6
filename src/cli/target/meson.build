command_sources += files('d3d12info.c', 'devices.c', 'policy.c', 'summary.c', 'vulkan_profile.c')
