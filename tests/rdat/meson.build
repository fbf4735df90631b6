unit_tests += {'rdat_library': files('test_library.c')}
command_tests += {
  'rdat_dump': files('test_dump.py'),
  'rdat_repair': files('test_repair.py'),
  'rdat_parts': files('test_parts.py'),
}
corpus_tests += {'rdat_corpus': files('test_corpus.py')}
