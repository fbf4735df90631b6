unit_tests += {'loader_ir': files('test_ir.c'), 'loader_damage': files('test_damage.c')}
command_tests += {'loader_stream': files('test_stream.py')}
if is_variable('dxflags_llvm')
  command_tests += {'loader_llvm': files('test_llvm.py')}
  corpus_tests += {'loader_corpus': files('test_corpus.py')}
endif
