command_sources += files(
  'diff.c', 'diff_document.c', 'diff_json.c', 'diff_text.c', 'document.c', 'gather.c', 'html.c',
  'lock.c', 'markdown.c', 'sheet.c', 'wording.c')
command_sources += custom_target(
  'page',
  input: ['embed.py', 'page/page.html', 'page/page.css', 'page/page.js'],
  output: 'page.h',
  command: [import('python').find_installation(), '@INPUT@', '@OUTPUT@'])
