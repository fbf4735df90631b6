core_sources += files(
  'blame.c', 'callgraph.c', 'collect.c', 'declarations.c', 'evaluate.c', 'features.c', 'handles.c',
  'opcodes.c', 'operands.c', 'operations.c', 'releases.c', 'rules.c', 'scan.c')
compact_sources += files('causes.c', 'uav_slots.c', 'witness.c')
