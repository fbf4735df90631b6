command_sources += files(
  'batch.c', 'catalog.c', 'causes.c', 'check.c', 'commands.c', 'completion.c', 'depfile.c',
  'display.c', 'entries.c', 'explain.c', 'help.c', 'json.c', 'llvm_reader.c', 'main.c', 'manual.c',
  'names.c', 'numbers.c', 'options.c', 'output.c', 'pdb.c', 'report_json.c', 'report_text.c',
  'session.c', 'show.c', 'single.c', 'survey.c', 'table.c', 'warnings.c', 'why.c')
command_dependencies += [dependency('jansson', version: '>=2.11', kwargs: small_libraries),
                         dependency('zlib', include_type: 'system', kwargs: small_libraries)]

foreach area : ['repair', 'trim', 'compare', 'target']
  subdir(area)
endforeach
