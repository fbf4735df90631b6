/* A file in any form: source arrays, packs, archives. */
#include "fuzz.h"
#include "inputs/inputs.h"

#include <stdio.h>

/* The files of tests/data/forms as they are, and the smallest shaders as arrays. */
struct dxf_bytes fuzz_seed(struct dxf_arena *arena, struct dxf_bytes file)
{
    if (dxf_identify(file.data, file.size) == DXF_CONTENT_OTHER)
        return file;
    struct dxf_writer text = {.arena = arena};
    static const char head[] = "#if 0\n{\n#endif\n/* a */ const char a[] = { // b\n";
    dxf_writer_bytes(&text, head, sizeof head - 1);
    for (size_t i = 0; i < file.size && i < 256; i++) {
        char element[16];
        int size = snprintf(element, sizeof element, i % 2 ? "%u," : "0x%x, ", file.data[i]);
        dxf_writer_bytes(&text, element, (size_t)size);
    }
    return dxf_writer_result(&text);
}

static void *start(void *user)
{
    return user;
}

static void stop(void *user, void *worker)
{
    (void)user;
    (void)worker;
}

static void visit(void *worker, const struct input *input, struct text *result)
{
    (void)worker;
    fuzz_touch(input->path);
    fuzz_touch(input->name);
    fuzz_touch(input->problem);
    text_add(result, input->bytes.data, input->bytes.size);
    FUZZ_REQUIRE((input->kind == INPUT_SHADER) == (input->problem == NULL));
    FUZZ_REQUIRE((input->kind == INPUT_SHADER) ==
                 (dxf_identify(input->bytes.data, input->bytes.size) != DXF_CONTENT_OTHER));
}

static bool commit(void *user, const char *result, size_t size)
{
    (void)result;
    (void)size;
    ++*(size_t *)user;
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t answers = 0;
    struct input_request request = {
        .paths = &(const char *){"file"}, .path_count = 1, .content = {data, size}, .jobs = 1};
    struct input_totals totals;
    FUZZ_REQUIRE(
        inputs_run(&request, &(struct input_sink){&answers, start, stop, visit, commit}, &totals));
    FUZZ_REQUIRE(answers > 0); /* a named file never passes in silence */
    return 0;
}
