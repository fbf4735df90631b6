core_sources += files('content.c', 'tables.c')
