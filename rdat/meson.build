core_sources += files('layout.c', 'reader.c', 'record.c', 'writer.c')
compact_sources += files('compare.c', 'dump.c')
