core_sources += files('abbreviations.c', 'bitstream.c', 'body.c', 'constants.c', 'difference.c', 'instructions.c',
                      'locations.c', 'metadata.c', 'reply.c', 'stream.c', 'terminators.c', 'types.c')
