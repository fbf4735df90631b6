core_sources += files('arena.c', 'bytes.c', 'error.c', 'map.c', 'sort.c', 'text.c')
