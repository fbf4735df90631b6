core_sources += files('callgraph.c')
