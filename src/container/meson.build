core_sources += files('container.c', 'digest.c', 'md5.c', 'pdb.c', 'sources.c')
