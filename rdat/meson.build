core_sources += files('layout.c', 'record.c')
compact_sources += files('compare.c', 'dump.c', 'reader.c', 'writer.c')
