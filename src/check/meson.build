core_sources += files(
  'advice.c', 'debug.c', 'dxil.c', 'entries.c', 'expectation.c', 'mismatch.c', 'places.c', 'read.c',
  'refusals.c', 'scopes.c', 'why.c')
