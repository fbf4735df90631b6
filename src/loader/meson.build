core_sources += files(
  'bitstream.c', 'body.c', 'constants.c', 'instructions.c', 'memo.c', 'metadata.c', 'shortcuts.c',
  'stream.c', 'strings.c', 'types.c')
compact_sources += files(
  'abbreviations.c', 'difference.c', 'locations.c', 'reply.c', 'terminators.c')
