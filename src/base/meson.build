core_sources += files('arena.c', 'bytes.c', 'error.c', 'map.c', 'text.c')
