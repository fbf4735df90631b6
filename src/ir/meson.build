core_sources += files('validate.c')
