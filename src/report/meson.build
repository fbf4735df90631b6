core_sources += files('findings.c')
