core_sources += files('findings.c')
compact_sources += files('values.c')
