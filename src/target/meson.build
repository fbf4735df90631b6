compact_sources += files(
  'direct3d.c', 'direct3d_tables.c', 'direct3d_terms.c', 'judge.c', 'pattern.c', 'policy.c',
  'requirement.c', 'shortfall.c', 'target.c', 'target_file.c', 'values.c', 'vulkan.c')
