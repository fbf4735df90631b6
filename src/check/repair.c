#include "check/repair.h"

#include "base/error.h"
#include "check/parts.h"
#include "parts/library.h"
#include "parts/subobjects.h"
#include "rdat/compare.h"

#include <inttypes.h>

#define REFUSE(error, ...) DXF_FAIL(error, DXF_E_REFUSED, __VA_ARGS__)

bool dxf_repair_rdat(const struct dxf_dxil *dxil, const struct dxf_expectation *expectation,
                     struct dxf_bytes *out, struct dxf_error *error)
{
    if (!dxil->has_code)
        return REFUSE(error, "the container holds no DXIL code");
    if (dxil->module.stage != DXF_STAGE_LIBRARY)
        return REFUSE(error, "only a library has RDAT, and this is a %s shader",
                      dxf_stage_name(dxil->module.stage));
    const struct dxf_part *part = dxf_container_part(&dxil->container, "RDAT");
    struct dxf_rdat stored;
    struct dxf_error unreadable = {DXF_OK};
    const char *fault = NULL;
    if (part)
        fault = dxf_rdat_read(dxil->arena, part->data, &stored, &unreadable)
                    ? dxf_subobjects_fault(dxil->arena, &stored)
                    : unreadable.message;
    if (fault)
        return DXF_DAMAGED(error, "the subobjects, which only RDAT holds, cannot be kept: %s",
                           fault);
    if (part && stored.subobject_count &&
        !dxf_set_has(expectation->rules, DXF_RULE_RDAT_SUBOBJECTS))
        return REFUSE(error,
                      "the library has subobjects, for which RDAT has no table at validator %u.%u",
                      DXF_MAJOR(expectation->validator), DXF_MINOR(expectation->validator));
    struct dxf_parts_source source = dxf_parts_source(dxil, expectation);
    return dxf_library_write(&source, out, error);
}

struct repair {
    const struct dxf_dxil *dxil;
    struct dxf_arena *arena;
    struct dxf_part *parts; /* with room for two more */
    uint32_t part_count;
    DXF_VECTOR(const char *) changes;
};

static void record_change(struct repair *repair, const char *change)
{
    DXF_APPEND(repair->arena, repair->changes, change);
}

/* Gives a part new data. One that is missing goes in at `position`. */
static void put_part(struct repair *repair, const char *code, struct dxf_bytes data,
                     uint32_t position)
{
    for (uint32_t i = 0; i < repair->part_count; i++) {
        if (strcmp(repair->parts[i].code, code) == 0) {
            repair->parts[i].data = data;
            return;
        }
    }
    struct dxf_part *part = &repair->parts[position];
    memmove(part + 1, part, (repair->part_count++ - position) * sizeof *part);
    *part = (struct dxf_part){.data = data};
    memcpy(part->code, code, sizeof part->code);
}

static const char *bit_name(struct dxf_arena *arena, unsigned bit)
{
    const struct dxf_feature_info *feature = dxf_feature_by_bit(bit);
    return feature ? feature->name : dxf_text_format(arena, "bit %u", bit);
}

static void repair_features(struct repair *repair)
{
    uint64_t bits = repair->dxil->stamped.module.bits;
    struct dxf_writer data = {repair->arena};
    dxf_writer_u32(&data, (uint32_t)bits);
    dxf_writer_u32(&data, (uint32_t)(bits >> 32));
    put_part(repair, "SFI0", dxf_writer_result(&data), 0);

    const struct dxf_part *old = dxf_container_part(&repair->dxil->container, "SFI0");
    if (!old || old->data.size != sizeof bits) {
        record_change(repair, dxf_text_format(repair->arena, "SFI0: %s, now 0x%" PRIx64,
                                              old ? "was malformed" : "was missing", bits));
        return;
    }
    for (uint64_t wrong = dxf_load64(old->data.data) ^ bits; wrong; wrong &= wrong - 1) {
        unsigned bit = dxf_lowest_bit(wrong);
        record_change(repair, dxf_text_format(repair->arena, "SFI0: %s %s",
                                              bits >> bit & 1 ? "set" : "cleared",
                                              bit_name(repair->arena, bit)));
    }
}

static bool repair_library(struct repair *repair, struct dxf_error *error)
{
    const struct dxf_dxil *dxil = repair->dxil;
    struct dxf_bytes data;
    struct dxf_rdat computed;
    if (!dxf_repair_rdat(dxil, &dxil->stamped, &data, error) ||
        !dxf_rdat_read(repair->arena, data, &computed, error))
        return false;
    bool after_version = repair->part_count > 1 && strcmp(repair->parts[1].code, "VERS") == 0;
    put_part(repair, "RDAT", data, after_version ? 2 : 1);
    if (!dxil->has_rdat) {
        record_change(repair, "RDAT: was missing, now rebuilt without any subobjects that it had");
        return true;
    }
    dxf_rdat_differences differences = dxf_rdat_compare(repair->arena, &dxil->rdat, &computed);
    for (uint32_t i = 0; i < differences.count; i++)
        record_change(repair, dxf_text_format(repair->arena, "RDAT: %s", differences.at[i].text));
    return true;
}

/* With the digest of the old container. */
static struct dxf_writer assemble(const struct repair *repair)
{
    const uint8_t *old = repair->dxil->container.bytes.data;
    struct dxf_writer out = {repair->arena};
    dxf_writer_bytes(&out, old, DXF_CONTAINER_HASHED_OFFSET + 4);
    uint32_t size_at = dxf_writer_u32(&out, 0);
    dxf_writer_u32(&out, repair->part_count);
    uint32_t offsets_at = dxf_writer_bytes(&out, NULL, (size_t)repair->part_count * 4);
    for (uint32_t i = 0; i < repair->part_count; i++) {
        const struct dxf_part *part = &repair->parts[i];
        /* `code` hides unprintable bytes, so a part that was there keeps its own. */
        const void *code =
            part->offset ? (const void *)(old + part->offset - DXF_PART_HEADER_SIZE) : part->code;
        dxf_writer_patch_u32(&out, offsets_at + i * 4, dxf_writer_bytes(&out, code, 4));
        dxf_writer_u32(&out, (uint32_t)part->data.size);
        dxf_writer_bytes(&out, part->data.data, part->data.size);
    }
    dxf_writer_patch_u32(&out, size_at, out.bytes.count);
    return out;
}

static void sign_container(struct repair *repair, struct dxf_writer *out)
{
    const struct dxf_integrity *old = &repair->dxil->integrity;
    dxf_container_sign(out->bytes.at, out->bytes.count,
                       old->debug_digest ? DXF_MD5_DEBUG_DIGEST : DXF_MD5_RETAIL_DIGEST);
    if (old->digest != DXF_DIGEST_VALID)
        record_change(repair, dxf_text_format(repair->arena, "digest: was %s, now valid",
                                              dxf_digest_name(old->digest)));
    else if (repair->changes.count)
        record_change(repair, "digest: written anew");
}

/* Checks the result from scratch, so that nothing wrong is ever signed or called repaired. */
static bool confirm(const struct dxf_dxil *dxil, struct dxf_bytes container,
                    struct dxf_error *error)
{
    struct dxf_options options = {.size = sizeof options, .release = dxil->options->release};
    struct dxf_findings findings;
    dxf_findings_init(&findings, dxil->arena);
    if (!dxf_dxil_check(&findings, &options, container, NULL, dxil->memo))
        return DXF_NO_MEMORY(error);
    for (uint32_t i = 0; i < findings.diagnostics.count; i++) {
        const struct dxf_diagnostic *found = &findings.diagnostics.at[i];
        if (found->severity != DXF_ERROR ||
            strcmp(found->id, dxf_diagnostic_at(DXF_DIAG_DIGEST_MISSING)->id) == 0)
            continue;
        bool in_flags = dxil->module.flags != dxil->stamped.module.module_flags;
        return REFUSE(
            error, "%s, so compile the shader again: %s [%s]",
            in_flags
                ? "the flags inside the bitcode are wrong, and only SFI0 and RDAT can be rewritten"
                : "rewriting SFI0 and RDAT would leave it wrong",
            found->message, found->id);
    }
    return true;
}

bool dxf_repair_container(const struct dxf_dxil *dxil, bool sign, struct dxf_fix *out,
                          struct dxf_error *error)
{
    const struct dxf_container *old = &dxil->container;
    if (dxil->asked.validator != dxil->stamped.validator)
        return REFUSE(
            error,
            "the validator version is stamped in the bitcode, and cannot be changed to %u.%u; "
            "compile with -validator-version",
            DXF_MAJOR(dxil->asked.validator), DXF_MINOR(dxil->asked.validator));
    if (dxil->integrity.digest == DXF_DIGEST_STALE && !sign)
        return REFUSE(error, "the digest is stale, so the container changed in some unknown way "
                             "after it was signed; "
                             "if you know what changed, ask for signing (--sign)");
    struct repair repair = {dxil, dxil->arena,
                            DXF_NEW(dxil->arena, struct dxf_part, old->part_count + 2),
                            old->part_count};
    if (!repair.parts)
        return DXF_NO_MEMORY(error);
    memcpy(repair.parts, old->parts, old->part_count * sizeof *old->parts);
    if (dxil->has_code)
        repair_features(&repair);
    if (dxil->has_code && dxil->module.stage == DXF_STAGE_LIBRARY &&
        !repair_library(&repair, error))
        return false;

    struct dxf_writer container = assemble(&repair);
    if (dxil->arena->failed)
        return DXF_NO_MEMORY(error);
    if (sign || dxil->integrity.digest == DXF_DIGEST_VALID)
        sign_container(&repair, &container);
    if (!confirm(dxil, dxf_writer_result(&container), error))
        return false;
    *out = (struct dxf_fix){dxf_writer_result(&container), repair.changes.at, repair.changes.count};
    return true;
}
