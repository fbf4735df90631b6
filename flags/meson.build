core_sources += files('callgraph.c', 'evaluate.c', 'features.c', 'opcodes.c', 'releases.c', 'rules.c')
