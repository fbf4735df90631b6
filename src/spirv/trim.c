/* Rewrites a module in rounds, and analyses each result afresh, until a round changes nothing. */
#include "base/error.h"
#include "spirv/analysis.h"
#include "spirv/spirv.h"

/* Real modules take two or three. The limit keeps the time linear for any other. */
#define MAX_ROUNDS 8

struct trimmer {
    struct dxf_arena *arena;  /* of the results */
    struct dxf_arena scratch; /* of every analysis but the first */
    const struct spv_analysis *analysis;
    unsigned flags;
    DXF_VECTOR(const char *) changes;
    size_t other_removals;
    struct dxf_error *error;
};

/* The capabilities to write out, because the one that implied them goes, or they are missing. */
static struct spv_items capabilities_to_add(const struct spv_analysis *analysis, bool adds_missing)
{
    const struct spv_module *module = &analysis->module;
    struct spv_items wanted = {0}, implied = {0}, added = {0};
    SPV_EACH (item, &analysis->settlement.kept) {
        if (!spv_is_capability(item) || (spv_is_missing(module, item) && !adds_missing))
            continue;
        spv_add(&wanted, item);
        for (const spv_item *at = spv_list(dxf_spv_items[item].gate.capabilities); *at; at++)
            spv_add(&implied, *at);
    }
    dxf_spv_add_implied(&implied);
    SPV_EACH (item, &wanted) {
        if (!spv_has(&implied, item) && !spv_has(&module->declared, item))
            spv_add(&added, item);
    }
    return added;
}

static struct spv_items items_to_add(const struct spv_analysis *analysis, bool adds_missing)
{
    const struct spv_module *module = &analysis->module;
    struct spv_items added = capabilities_to_add(analysis, adds_missing);
    SPV_EACH (item, &analysis->settlement.kept) {
        if (adds_missing && spv_is_extension(item) && spv_is_missing(module, item))
            spv_add(&added, item);
    }
    SPV_EACH (item, &added) {
        const spv_item *enablers = spv_list(dxf_spv_items[item].gate.enablers);
        if (dxf_spv_list_meets(enablers, &module->available) ||
            dxf_spv_list_meets(enablers, &added))
            continue;
        spv_item extension = spv_is_version(*enablers) ? enablers[1] : enablers[0];
        if (extension)
            spv_add(&added, extension);
    }
    return added;
}

static void write_declarations(struct dxf_writer *out, const struct spv_items *items)
{
    SPV_EACH (item, items) {
        if (spv_is_capability(item)) {
            dxf_writer_u32(out, 2U << 16 | OP_Capability);
            dxf_writer_u32(out, dxf_spv_items[item].number);
            continue;
        }
        size_t length = strlen(spv_item_name(item));
        dxf_writer_u32(out, (uint32_t)(length / 4 + 2) << 16 | OP_Extension);
        dxf_writer_bytes(out, spv_item_name(item), length);
        dxf_writer_bytes(out, NULL, 4 - length % 4);
    }
}

static void copy_words(struct dxf_writer *out, const struct spv_instruction *instruction,
                       uint32_t first, uint32_t count)
{
    dxf_writer_bytes(out, instruction->bytes + (size_t)first * 4, (size_t)count * 4);
}

/* Empty when there is nothing to change. */
static struct dxf_bytes rewrite_declarations(const struct trimmer *trimmer)
{
    const struct spv_module *module = &trimmer->analysis->module;
    const struct spv_items *kept = &trimmer->analysis->settlement.kept;
    struct spv_items added = items_to_add(trimmer->analysis, trimmer->flags & DXF_TRIM_ADD_MISSING);
    bool changes = dxf_spv_next(&added, NO_ITEM) != NO_ITEM;
    SPV_EACH (item, &module->declared)
        changes |= !spv_has(kept, item);
    struct dxf_writer out = {.arena = trimmer->arena};
    if (!changes || !DXF_RESERVE(out.arena, out.bytes, module->bytes.size))
        return (struct dxf_bytes){NULL, 0};

    dxf_writer_bytes(&out, module->bytes.data, SPV_HEADER_SIZE);
    bool has_added = false;
    for (uint32_t i = 1, next = 0; i < module->instruction_count; i++) {
        const struct spv_instruction *instruction = &module->instructions[i];
        if (!has_added && instruction->opcode != OP_Capability) {
            write_declarations(&out, &added);
            has_added = true;
        }
        spv_item item = NO_ITEM;
        if (next < module->declarations.count &&
            module->declarations.at[next].instruction == instruction)
            item = module->declarations.at[next++].item;
        if (!item || spv_has(kept, item))
            copy_words(&out, instruction, 0, instruction->length);
    }
    return dxf_writer_result(&out);
}

static void write_entry_point(struct dxf_writer *out, const struct spv_module *module,
                              const struct spv_instruction *entry, const uint8_t *stays)
{
    uint32_t interface = entry->length - (spv_operand_count(entry) - 1);
    uint32_t start = out->bytes.count, length = interface;
    copy_words(out, entry, 0, interface);
    for (uint32_t at = interface; at < entry->length; at++) {
        if (stays[spv_index(module, spv_operand(module, entry, at))]) {
            copy_words(out, entry, at, 1);
            length++;
        }
    }
    dxf_writer_patch_u32(out, start, length << 16 | OP_EntryPoint);
}

static void note_removal(struct trimmer *trimmer, const struct spv_instruction *instruction)
{
    const char *kind = instruction->opcode == OP_Function ? "function" : "variable";
    if (instruction->opcode != OP_Function &&
        (!spv_is_variable(instruction) || instruction->traits & IN_FUNCTION)) {
        trimmer->other_removals++;
        return;
    }
    DXF_APPEND(trimmer->arena, trimmer->changes,
               dxf_text_format(trimmer->arena, "removed %s '%s'", kind,
                               dxf_spv_display_name(&trimmer->analysis->module, instruction)));
}

static struct dxf_bytes remove_dead_code(struct trimmer *trimmer)
{
    const struct spv_module *module = &trimmer->analysis->module;
    const uint8_t *stays = dxf_spv_find_survivors(trimmer->analysis);
    struct dxf_writer out = {.arena = trimmer->arena};
    if (!stays || !memchr(stays + 1, 0, module->instruction_count - 1) ||
        !DXF_RESERVE(out.arena, out.bytes, module->bytes.size))
        return (struct dxf_bytes){NULL, 0};
    dxf_writer_bytes(&out, module->bytes.data, SPV_HEADER_SIZE);
    for (uint32_t i = 1; i < module->instruction_count; i++) {
        const struct spv_instruction *instruction = &module->instructions[i];
        if (!stays[i])
            note_removal(trimmer, instruction);
        else if (instruction->opcode == OP_EntryPoint)
            write_entry_point(&out, module, instruction, stays);
        else
            copy_words(&out, instruction, 0, instruction->length);
    }
    return dxf_writer_result(&out);
}

static bool run_rounds(struct trimmer *trimmer, bool of_dead_code)
{
    for (unsigned round = 0; round < MAX_ROUNDS; round++) {
        struct dxf_bytes next =
            of_dead_code ? remove_dead_code(trimmer) : rewrite_declarations(trimmer);
        if (trimmer->arena->failed || trimmer->scratch.failed)
            return false;
        if (!next.size)
            break;
        dxf_arena_reset(&trimmer->scratch);
        trimmer->analysis = dxf_spv_analyze(&trimmer->scratch, next, false, trimmer->error);
        if (!trimmer->analysis)
            return false;
    }
    return true;
}

static bool check_complete(const struct trimmer *trimmer)
{
    const struct spv_analysis *analysis = trimmer->analysis;
    SPV_EACH (item, &analysis->settlement.kept) {
        if (!spv_is_missing(&analysis->module, item) || analysis->module.has_unknown_capability ||
            dxf_spv_reason(&analysis->settlement, item)->strength != CHECKED)
            continue;
        if (spv_is_version(item))
            return DXF_FAIL(trimmer->error, DXF_E_REFUSED,
                            "the result would be invalid: it needs SPIR-V 1.%u",
                            DXF_MINOR(spv_version_of(item)));
        return DXF_FAIL(trimmer->error, DXF_E_REFUSED,
                        "the result would be invalid: %s is needed but not declared, which "
                        "--add-missing repairs",
                        spv_item_name(item));
    }
    return true;
}

static void note_declarations(struct trimmer *trimmer, const char *verb, const struct spv_items *in,
                              const struct spv_items *not_in)
{
    SPV_EACH (item, in) {
        if (!spv_has(not_in, item))
            DXF_APPEND(trimmer->arena, trimmer->changes,
                       dxf_text_format(trimmer->arena, "%s %s %s", verb,
                                       spv_is_capability(item) ? "capability" : "extension",
                                       spv_item_name(item)));
    }
}

static bool trim(struct trimmer *trimmer, struct dxf_trim *out)
{
    const struct spv_module *before = &trimmer->analysis->module;
    if (trimmer->flags & DXF_TRIM_DEAD_CODE && !dxf_spv_why_untouchable(before) &&
        !run_rounds(trimmer, true))
        return false;
    if (!run_rounds(trimmer, false) || !check_complete(trimmer))
        return false;

    const struct spv_module *after = &trimmer->analysis->module;
    struct dxf_arena *arena = trimmer->arena;
    if (trimmer->other_removals)
        DXF_APPEND(arena, trimmer->changes,
                   dxf_text_format(arena, "removed %zu other instruction%s",
                                   trimmer->other_removals,
                                   trimmer->other_removals == 1 ? "" : "s"));
    note_declarations(trimmer, "removed", &before->declared, &after->declared);
    note_declarations(trimmer, "added", &after->declared, &before->declared);
    *out = (struct dxf_trim){after->bytes, trimmer->changes.at, trimmer->changes.count};
    if (before->was_swapped) {
        uint8_t *swapped = dxf_arena_uninitialized(arena, after->bytes.size, 1);
        if (swapped)
            dxf_spv_swap_words(swapped, after->bytes.data, after->bytes.size);
        out->module.data = swapped;
    }
    return !arena->failed;
}

bool dxf_spirv_trim(const struct dxf_findings *findings, unsigned flags, struct dxf_trim *out,
                    struct dxf_error *error)
{
    if (findings->report.format != DXF_FORMAT_SPIRV)
        return DXF_FAIL(error, DXF_E_REFUSED, "this is not SPIR-V, and only SPIR-V is trimmed");
    if (findings->report.damaged)
        return DXF_DAMAGED(error, "%s", findings->diagnostics.at[0].message);
    struct trimmer trimmer = {findings->arena, .analysis = findings->front_end_state,
                              .flags = flags, .error = error};
    dxf_arena_init(&trimmer.scratch, &findings->arena->allocator);
    bool is_done = trim(&trimmer, out);
    findings->arena->failed |= trimmer.scratch.failed;
    dxf_arena_release(&trimmer.scratch);
    return is_done;
}
