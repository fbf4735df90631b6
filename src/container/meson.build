core_sources += files('container.c', 'digest.c', 'md5.c')
compact_sources += files('pdb.c', 'sources.c')
