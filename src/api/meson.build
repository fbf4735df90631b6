compact_sources += files(
  'content.c', 'diff.c', 'foresee.c', 'rdat.c', 'shader.c', 'tables.c', 'trim.c', 'why.c')
