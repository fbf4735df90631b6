command_sources += files('trim.c')
