foreach name : ['detail', 'effects', 'entries', 'gates', 'md5', 'misses', 'misuse', 'sort',
                'tables']
  unit_tests += {'core_' + name: files('test_' + name + '.c', 'shaders.c')}
endforeach
command_tests += {'core_flags': files('test_flags.py'), 'core_layers': files('test_layers.py')}
corpus_tests += {'core_corpus': files('test_corpus.py')}
