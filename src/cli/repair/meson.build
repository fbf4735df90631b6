command_sources += files('dump.c', 'repair.c', 'shared.c')
