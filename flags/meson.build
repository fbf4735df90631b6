core_sources += files(
  'blame.c', 'callgraph.c', 'causes.c', 'collect.c', 'declarations.c', 'evaluate.c', 'features.c',
  'handles.c', 'opcodes.c', 'operands.c', 'operations.c', 'releases.c', 'rules.c', 'scan.c',
  'witness.c')
compact_sources += files('uav_slots.c')
