core_sources += files(
  'grammar.c', 'liveness.c', 'module.c', 'needs.c', 'operands.c', 'reach.c', 'rules_images.c',
  'rules_memory.c', 'rules_numbers.c', 'rules_operands.c', 'traits.c', 'variables.c')
compact_sources += files(
  'check.c', 'dead_code.c', 'lines.c', 'rules_stages.c', 'settle.c', 'trim.c', 'verdicts.c',
  'why.c')
