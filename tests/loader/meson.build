unit_tests += {'loader_ir': files('ir.c'), 'loader_damage': files('damage.c')}
command_tests += {'loader_stream': files('test_stream.py')}
if is_variable('dxflags_llvm')
  command_tests += {'loader_llvm': files('test_llvm.py')}
  corpus_tests += {'corpus_readers': files('corpus_readers.py')}
endif
