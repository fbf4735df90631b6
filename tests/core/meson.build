foreach name : ['effects', 'entries', 'gates', 'misses', 'tables']
  unit_tests += {name: files(name + '.c', 'shaders.c')}
endforeach
unit_tests += {'misuse': files('test_misuse.c')}
unit_tests += {'sort': files('sort.c')}
command_tests += {'flags': files('flags.py'), 'layers': files('layers.py')}
corpus_tests += {'flags_corpus': files('corpus.py')}
