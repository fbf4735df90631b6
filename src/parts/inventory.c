/* Which parts a container has, and those that are small enough to check at a glance. */
#include "parts/checks.h"
#include "parts/words.h"

#define SHADERS (DXF_ALL_STAGES & ~DXF_IN(LIBRARY))

struct inventory {
    struct dxf_findings *findings;
    const struct dxf_parts_source *source;
    const uint8_t *bitcode_hash;
};

static void check_feature_part(const struct inventory *inventory, const struct dxf_part *part)
{
    if (part->data.size != sizeof(uint64_t))
        dxf_diagnose(inventory->findings, DXF_DIAG_PART_INVALID, DXF_IN_GENERAL,
                     "SFI0 has %zu bytes, not 8", part->data.size);
}

static const char *hash_text(struct dxf_arena *arena, const uint8_t *hash)
{
    char text[DXF_MD5_SIZE * 2];
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = "0123456789abcdef"[hash[i / 2] >> (i % 2 ? 0 : 4) & 0xF];
    return dxf_text_copy(arena, text, sizeof text);
}

static void check_hash(const struct inventory *inventory, const struct dxf_part *part)
{
    /* That hash is of a module that no container keeps. */
    const uint32_t includes_source = 1;
    struct dxf_arena *arena = inventory->source->arena;
    struct dxf_cursor cursor = {.bytes = part->data};
    uint32_t flags = dxf_cursor_u32(&cursor);
    const uint8_t *hash = dxf_cursor_take(&cursor, DXF_MD5_SIZE).data;
    if (!hash || dxf_cursor_left(&cursor))
        dxf_diagnose(inventory->findings, DXF_DIAG_PART_INVALID, DXF_IN_GENERAL,
                     "HASH has %zu bytes, not 20", part->data.size);
    else if (flags > includes_source)
        dxf_diagnose(inventory->findings, DXF_DIAG_PART_INVALID, DXF_IN_GENERAL,
                     "HASH has the unknown flags 0x%x", flags);
    else if (!flags && memcmp(hash, inventory->bitcode_hash, DXF_MD5_SIZE) != 0)
        dxf_diagnose(inventory->findings, DXF_DIAG_HASH_MISMATCH, DXF_IN_GENERAL,
                     "HASH: declared %s, computed %s", hash_text(arena, hash),
                     hash_text(arena, inventory->bitcode_hash));
}

static void check_compiler_version(const struct inventory *inventory, const struct dxf_part *part)
{
    const size_t numbers_size = 12;
    struct dxf_cursor cursor = {.bytes = part->data};
    dxf_cursor_take(&cursor, numbers_size);
    struct dxf_bytes strings = dxf_cursor_take(&cursor, dxf_cursor_u32(&cursor));
    if (cursor.overrun || dxf_cursor_left(&cursor) != (0 - strings.size) % 4 ||
        (strings.size && strings.data[strings.size - 1]))
        dxf_diagnose(inventory->findings, DXF_DIAG_PART_INVALID, DXF_IN_GENERAL,
                     "the strings of VERS do not fit its %zu bytes", part->data.size);
}

static const char *target_text(struct dxf_arena *arena, uint32_t target)
{
    const char *stage = dxf_stage_name(DXF_TARGET_STAGE(target));
    return dxf_text_format(arena, "%s %u.%u", stage ? stage : "an unknown stage",
                           target >> 4 & 0xFFF, DXF_MINOR(target));
}

static void check_dxil_version(const struct inventory *inventory, const struct dxf_part *part,
                               uint32_t declared)
{
    const struct dxf_module *module = inventory->source->module;
    uint32_t computed = DXF_MAJOR(module->dxil_version) << 8 | DXF_MINOR(module->dxil_version);
    if (declared == computed)
        return;
    struct dxf_diagnostic *diagnostic =
        dxf_diagnose(inventory->findings, DXF_DIAG_PROGRAM_HEADER, DXF_IN_GENERAL,
                     "program header of %s, DXIL version: declared %u.%u, computed %u.%u",
                     part->code, declared >> 8, declared & 0xFF, computed >> 8, computed & 0xFF);
    /* Mesa 22 writes 1.0 whatever the shader model, and validators sign that. */
    if (diagnostic && declared == 1 << 8 && module->ident &&
        dxf_text_starts_with(module->ident, "Mesa"))
        diagnostic->severity = DXF_WARNING;
}

static void check_program(const struct inventory *inventory, const struct dxf_part *part)
{
    const struct dxf_module *module = inventory->source->module;
    struct dxf_arena *arena = inventory->source->arena;
    struct dxf_program program;
    struct dxf_error error;
    error.status = DXF_OK;
    if (!dxf_program_read(part, &program, &error)) {
        dxf_diagnose(inventory->findings, DXF_DIAG_PART_INVALID, DXF_IN_GENERAL, "%s",
                     error.message);
        return;
    }
    uint32_t target = DXF_TARGET(module->stage, module->shader_model);
    size_t end = (size_t)(program.bitcode.data - part->data.data) + program.bitcode.size;
    if (program.version != target)
        dxf_diagnose(inventory->findings, DXF_DIAG_PROGRAM_HEADER, DXF_IN_GENERAL,
                     "program header of %s, target: declared %s, computed %s", part->code,
                     target_text(arena, program.version), target_text(arena, target));
    check_dxil_version(inventory, part, program.dxil_version);
    if ((uint64_t)program.size_in_words * 4 < end)
        dxf_diagnose(inventory->findings, DXF_DIAG_PROGRAM_HEADER, DXF_IN_GENERAL,
                     "program header of %s, size in words: declared %u, computed %zu", part->code,
                     program.size_in_words, (end + 3) / 4);
}

static const struct part_kind {
    char code[5];
    uint16_t allowed, required; /* by the module's stage */
    enum dxf_rule needs;        /* a validator knows the part only under this rule */
    void (*check)(const struct inventory *inventory, const struct dxf_part *part);
} kinds[] = {
    {"SFI0", DXF_ALL_STAGES, DXF_ALL_STAGES, DXF_RULE_NONE, check_feature_part},
    {"ISG1", SHADERS, SHADERS, DXF_RULE_NONE},
    {"OSG1", SHADERS, SHADERS, DXF_RULE_NONE},
    {"PSV0", SHADERS, SHADERS, DXF_RULE_NONE},
    {"HASH", DXF_ALL_STAGES, 0, DXF_RULE_HASH_PART, check_hash},
    {"DXIL", DXF_ALL_STAGES, 0, DXF_RULE_NONE, check_program},
    {"STAT", DXF_ALL_STAGES, 0, DXF_RULE_NONE},
    {"PSG1", DXF_IN(HULL) | DXF_IN(DOMAIN) | DXF_IN(MESH), 0, DXF_RULE_NONE},
    {"RTS0", SHADERS, 0, DXF_RULE_NONE},
    {"RDAT", DXF_IN(LIBRARY), DXF_IN(LIBRARY), DXF_RULE_NONE},
    {"VERS", DXF_IN(LIBRARY), 0, DXF_RULE_VERS_PART, check_compiler_version},
    {"ILDB", DXF_ALL_STAGES, 0, DXF_RULE_NONE, check_program},
    {"ILDN", DXF_ALL_STAGES, 0, DXF_RULE_DEBUG_NAME_PART},
    {"RDEF", DXF_ALL_STAGES, 0, DXF_RULE_NONE},
    {"PRIV", DXF_ALL_STAGES, 0, DXF_RULE_NONE},
};

static size_t kind_of(const char *code)
{
    size_t kind = 0;
    while (kind < DXF_COUNT(kinds) && memcmp(kinds[kind].code, code, 4) != 0)
        kind++;
    return kind;
}

static void check_part(const struct inventory *inventory, const struct dxf_part *part,
                       const struct part_kind *kind, bool is_last)
{
    const struct dxf_parts_source *source = inventory->source;
    if (!dxf_stage_among(source->module->stage, kind->allowed)) {
        dxf_diagnose(inventory->findings, DXF_DIAG_PART_INVALID, DXF_IN_GENERAL,
                     "part %s does not belong in a container of stage %s", part->code,
                     dxf_stage_name(source->module->stage));
        return;
    }
    if (kind->check)
        kind->check(inventory, part);
    if (kind->needs != DXF_RULE_NONE && !dxf_in_force(source, kind->needs) &&
        source->module->validator != DXF_UNVERSIONED)
        dxf_diagnose(inventory->findings, DXF_DIAG_PART_UNUSUAL,
                     DXF_ABOUT(.rule = dxf_rule_at(kind->needs)->id),
                     "part %s is newer than validator %s, which the module is stamped with",
                     part->code, dxf_stamp_text(source));
    bool is_private = memcmp(part->code, "PRIV", 4) == 0;
    if (is_private && !is_last)
        dxf_diagnose(inventory->findings, DXF_DIAG_PART_UNUSUAL, DXF_IN_GENERAL,
                     "part PRIV is not the last");
    else if (!is_private && part->data.size % 4 && dxf_in_force(source, DXF_RULE_ALIGNED_PARTS))
        dxf_diagnose(inventory->findings, DXF_DIAG_PART_UNUSUAL,
                     DXF_ABOUT(.rule = dxf_rule_at(DXF_RULE_ALIGNED_PARTS)->id),
                     "part %s has %zu bytes, which misaligns the parts after it", part->code,
                     part->data.size);
}

void dxf_check_inventory(struct dxf_findings *findings, const struct dxf_parts_source *source,
                         const struct dxf_container *container,
                         const uint8_t bitcode_hash[DXF_MD5_SIZE])
{
    const struct inventory inventory = {findings, source, bitcode_hash};
    const struct dxf_module *module = source->module;
    uint64_t seen = 0;
    for (uint32_t i = 0; i < container->part_count; i++) {
        const struct dxf_part *part = &container->parts[i];
        size_t kind = kind_of(part->code);
        if (kind == DXF_COUNT(kinds))
            dxf_diagnose(findings, DXF_DIAG_PART_UNUSUAL, DXF_IN_GENERAL,
                         "part %s is of no known kind, and the official validator refuses it",
                         part->code);
        else if (seen & DXF_BIT(kind))
            dxf_diagnose(findings, DXF_DIAG_PART_REPEATED, DXF_IN_GENERAL,
                         "part %s occurs again at offset 0x%x", part->code,
                         part->offset - DXF_PART_HEADER_SIZE);
        else
            check_part(&inventory, part, &kinds[kind], i + 1 == container->part_count);
        seen |= DXF_BIT(kind);
    }
    bool has_third_signature = module->stage != DXF_STAGE_LIBRARY &&
                               module->entries->signatures[DXF_SIGNATURE_PATCH_OR_PRIMITIVE].count;
    for (size_t kind = 0; kind < DXF_COUNT(kinds); kind++) {
        if (!(seen & DXF_BIT(kind)) && (dxf_stage_among(module->stage, kinds[kind].required) ||
                                        (has_third_signature && kind == kind_of("PSG1"))))
            dxf_diagnose(findings, DXF_DIAG_PART_MISSING, DXF_IN_GENERAL, "part %s is missing",
                         kinds[kind].code);
    }
}
