core_sources += files('content.c', 'foresee.c', 'shader.c')
compact_sources += files('diff.c', 'rdat.c', 'tables.c', 'trim.c', 'why.c')
