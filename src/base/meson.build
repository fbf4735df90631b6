core_sources += files('arena.c', 'bytes.c', 'map.c', 'text.c')
compact_sources += files('error.c', 'sort.c')
