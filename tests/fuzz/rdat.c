/* The payload of an RDAT part, with every field of every record followed. The container target
 * covers its comparison with the code. */
#include "rdat/rdat.h"

#include "fuzz.h"

struct dxf_bytes fuzz_seed(struct dxf_arena *arena, struct dxf_bytes file)
{
    return fuzz_part(arena, file, "RDAT");
}

static bool lies_within(struct dxf_bytes whole, const uint8_t *start, size_t size)
{
    return !size || (start >= whole.data && size <= (size_t)(whole.data + whole.size - start));
}

static void follow_row(struct dxf_rdat_row row)
{
    for (const struct dxf_rdat_slot *slot = dxf_rdat_next_slot(row, NULL); slot;
         slot = dxf_rdat_next_slot(row, slot)) {
        struct dxf_rdat_value value = dxf_rdat_slot_value(row, slot);
        fuzz_touch(value.string);
        FUZZ_REQUIRE(lies_within(row.rdat->bytes, value.bytes.data, value.bytes.size));
        FUZZ_REQUIRE(lies_within(row.rdat->bytes, value.items, (size_t)value.count * 4));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct dxf_arena arena;
    dxf_arena_init(&arena, NULL);
    struct dxf_rdat rdat;
    if (dxf_rdat_read(&arena, (struct dxf_bytes){data, size}, &rdat, NULL)) {
        for (unsigned part = 0; part < DXF_PART_COUNT; part++) {
            for (uint32_t i = 0; i < rdat.parts[part]->count; i++)
                follow_row(dxf_rdat_row(&rdat, (enum dxf_rdat_part)part, i));
        }
        for (uint32_t i = 0; i < rdat.function_count; i++)
            fuzz_touch(rdat.functions[i].name);
        for (uint32_t i = 0; i < rdat.subobject_count; i++)
            fuzz_touch(rdat.subobjects[i].name);
    }
    dxf_arena_release(&arena);
    return 0;
}
