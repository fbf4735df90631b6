core_sources += files('content.c', 'shader.c', 'tables.c', 'why.c')
