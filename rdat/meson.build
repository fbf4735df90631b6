core_sources += files('compare.c', 'dump.c', 'layout.c', 'reader.c', 'record.c', 'writer.c')
core_sources += files('../src/api/rdat.c', '../src/check/parts.c', '../src/check/repair.c')
