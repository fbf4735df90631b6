core_sources += files('abbreviations.c', 'bitstream.c', 'body.c', 'constants.c', 'instructions.c',
                      'locations.c', 'memo.c', 'metadata.c', 'shortcuts.c', 'stream.c', 'strings.c', 'terminators.c', 'types.c')
compact_sources += files('difference.c', 'reply.c')
