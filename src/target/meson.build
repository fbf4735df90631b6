core_sources += files('judge.c', 'policy.c')
