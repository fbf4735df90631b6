core_sources += files('findings.c', 'values.c')
