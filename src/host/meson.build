command_sources += files('text.c')
