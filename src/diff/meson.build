compact_sources += files('baseline.c', 'compare.c', 'diff.c', 'kinds.c', 'lock.c', 'pairing.c',
                         'profile.c', 'profile_text.c', 'summary.c', 'words.c')
