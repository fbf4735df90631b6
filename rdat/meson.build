compact_sources += files('compare.c', 'dump.c', 'layout.c', 'reader.c', 'record.c', 'writer.c')
