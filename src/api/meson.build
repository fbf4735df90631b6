core_sources += files('content.c', 'rdat.c', 'shader.c', 'tables.c', 'why.c')
