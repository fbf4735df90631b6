compact_sources += files('validate.c')
