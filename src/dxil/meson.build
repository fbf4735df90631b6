core_sources += files('entry.c', 'metadata.c', 'module.c', 'resource.c', 'names.c')
