compact_sources += files('content.c', 'foresee.c', 'rdat.c', 'shader.c', 'tables.c', 'why.c')
