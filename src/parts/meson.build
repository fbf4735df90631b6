core_sources += files('elements.c', 'inventory.c', 'library.c', 'psv_dependence.c', 'psv_write.c',
                      'signature_check.c', 'uses.c')
compact_sources += files('first_user.c', 'psv_check.c', 'rdat_check.c', 'shader_info.c', 'sizes.c',
                         'subobjects.c', 'words.c')
