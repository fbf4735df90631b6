compact_sources += files(
  'advice.c', 'debug.c', 'dxil.c', 'entries.c', 'expectation.c', 'mismatch.c', 'parts.c', 'places.c',
  'read.c', 'refusals.c', 'repair.c', 'scopes.c', 'why.c')
