#include "container/md5.h"
#include "support.h"

#include <string.h>

enum {
    MOST_JOBS = 140
};

static void the_standard_padding_gives_the_hash_of_rfc_1321(void **state)
{
    (void)state;
    struct dxf_md5_job job = {{(const uint8_t *)"abc", 3}, DXF_MD5_STANDARD};
    dxf_md5(&job, 1);
    assert_memory_equal(job.result,
                        "\x90\x01\x50\x98\x3c\xd2\x4f\xb0\xd6\x96\x3f\x7d\x28\xe1\x7f\x72",
                        DXF_MD5_SIZE);
}

/* The sizes end at every place in a block. Some jobs are long, and one outlasts all others. */
static void any_number_of_jobs_side_by_side_hash_as_they_do_alone(void **state)
{
    (void)state;
    static uint8_t bytes[20000];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(i * i >> 3);
    struct dxf_md5_job alone[MOST_JOBS], together[MOST_JOBS];
    for (size_t i = 0; i < MOST_JOBS; i++) {
        size_t size = i == 40 ? sizeof bytes - i : i % 8 == 7 ? 8000 + i * 61 : i * 61 % 700;
        alone[i] = (struct dxf_md5_job){{bytes + i, size}, (enum dxf_md5_padding)(i % 3)};
        dxf_md5(&alone[i], 1);
    }
    for (size_t count = 0; count <= MOST_JOBS; count++) {
        for (size_t i = 0; i < count; i++)
            together[i] = (struct dxf_md5_job){alone[i].input, alone[i].padding};
        dxf_md5(together, count);
        for (size_t i = 0; i < count; i++)
            assert_memory_equal(together[i].result, alone[i].result, DXF_MD5_SIZE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_standard_padding_gives_the_hash_of_rfc_1321),
        cmocka_unit_test(any_number_of_jobs_side_by_side_hash_as_they_do_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
