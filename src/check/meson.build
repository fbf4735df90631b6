core_sources += files('advice.c', 'dxil.c', 'entries.c', 'expectation.c', 'mismatch.c', 'parts.c',
                      'places.c', 'read.c', 'refusals.c', 'scopes.c')
compact_sources += files('debug.c', 'repair.c', 'why.c')
