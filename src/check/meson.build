core_sources += files('dxil.c', 'expectation.c', 'parts.c', 'places.c', 'read.c', 'scopes.c')
compact_sources += files('advice.c', 'debug.c', 'entries.c', 'mismatch.c', 'refusals.c', 'repair.c',
                         'why.c')
