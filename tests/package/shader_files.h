/* Every sample and test shader, and the corpus if DXF_CORPUS names one. */
#ifndef DXF_TESTS_SHADER_FILES_H
#define DXF_TESTS_SHADER_FILES_H

#include "support.h"

struct shader_files {
    struct file *at;
    size_t count;
};

/* A cmocka group's setup and teardown. The state is a struct shader_files. */
int read_shader_files(void **state);
int free_shader_files(void **state);

#endif
