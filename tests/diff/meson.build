unit_tests += {
  'diff_causes': files('test_causes.c'),
  'diff_baseline': files('test_baseline.c'),
}
corpus_tests += {'diff_corpus': files('test_corpus.py')}
command_tests += {
  'diff_command': files('test_command.py'),
  'diff_documents': files('test_documents.py'),
}
