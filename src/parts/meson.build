core_sources += files('elements.c', 'first_user.c', 'inventory.c', 'library.c', 'psv_check.c',
                      'psv_dependence.c', 'psv_write.c', 'rdat_check.c', 'shader_info.c',
                      'signature_check.c', 'sizes.c', 'subobjects.c', 'uses.c', 'words.c')
