#include "parts/library.h"

#include "base/error.h"
#include "base/text.h"
#include "parts/elements.h"
#include "parts/first_user.h"
#include "parts/shader_info.h"

struct library {
    const struct dxf_parts_source *source;
    const struct dxf_ir *ir;
    struct dxf_rdat_writer writer;
    struct dxf_uses uses;
    /* Each per ir->functions. */
    dxf_indices *resources, *dependencies;
    const uint32_t *group_shared_bytes;
};

static bool is_operation(const struct dxf_ir *ir, const struct dxf_ir_function *function)
{
    const char *name = dxf_ir_string(ir, function->name);
    return dxf_text_starts_with(name, "dx.op.") || dxf_text_starts_with(name, "llvm.");
}

static bool has_stage_table(uint32_t stage)
{
    return stage != DXF_STAGE_NODE && dxf_rdat_info_table(stage) != DXF_PART_UNKNOWN;
}

static bool has_resource_array(const struct dxf_module *module)
{
    const struct dxf_ir *ir = module->ir;
    for (uint32_t i = 0; i < module->resource_count; i++) {
        uint32_t global = module->resources[i].global;
        if (global != DXF_NONE &&
            ir->types.at[ir->globals.at[global].value_type].kind == DXF_TYPE_ARRAY)
            return true;
    }
    return false;
}

struct dxf_set dxf_library_variants(const struct dxf_module *module, const struct dxf_rdat *stored)
{
    const struct dxf_ir *ir = module->ir;
    struct dxf_set variants = {{0}};
    if (stored && stored->parts[DXF_PART_BYTES]->size)
        dxf_set_add(&variants, DXF_RULE_RDAT_BYTES_UNSHARED);
    if (has_resource_array(module))
        dxf_set_add(&variants, DXF_RULE_RDAT_FIRST_USER_ONLY);
    for (uint32_t i = 0; i < ir->functions.count; i++) {
        if (!ir->functions.at[i].blocks.count && !ir->functions.at[i].is_external)
            dxf_set_add(&variants, DXF_RULE_RDAT_INTERNAL_DEPENDENCIES);
    }
    for (uint32_t i = 0; i < module->entry_count; i++) {
        if (has_stage_table(module->entries[i].stage)) {
            dxf_set_add(&variants, DXF_RULE_RDAT_STAGE_TABLES);
            dxf_set_add(&variants, DXF_RULE_RDAT_PREVIEW_STAGE_TABLES);
            dxf_set_add(&variants, DXF_RULE_RDAT_STAGE_TABLES_RENUMBERED);
        }
    }
    return variants;
}

/* Appends `item` to the list of each function among `uses`. */
static void list_for_users(struct dxf_arena *arena, const dxf_use_list *uses, dxf_indices *lists,
                           uint32_t item)
{
    for (uint32_t i = 0; i < uses->count; i++) {
        dxf_indices *list = &lists[uses->at[i].function];
        if (!list->count || list->at[list->count - 1] != item)
            DXF_APPEND(arena, *list, item);
    }
}

static uint32_t resource_flags(const struct dxf_parts_source *source, uint32_t index)
{
    const struct dxf_resource *resource = &source->module->resources[index];
    return (resource->globally_coherent ? DXF_UAV_GLOBALLY_COHERENT : 0U) |
           (resource->has_counter ? DXF_UAV_COUNTER : 0U) |
           (resource->rasterizer_ordered ? DXF_UAV_RASTERIZER_ORDERED : 0U) |
           (dxf_listed_as_atomic64(source, index) ? DXF_UAV_ATOMIC64 : 0U) |
           (resource->reorder_coherent ? DXF_UAV_REORDER_COHERENT : 0U);
}

static void add_resource(struct library *library, uint32_t position)
{
    const struct dxf_parts_source *source = library->source;
    uint32_t index = dxf_listed_resource(source->module, position);
    const struct dxf_resource *resource = &source->module->resources[index];
    struct dxf_rdat_draft draft = {.part = DXF_PART_RESOURCES};
    dxf_rdat_set(&draft, DXF_RDAT_NAME, dxf_rdat_add_string(&library->writer, resource->name));
    dxf_rdat_set(&draft, DXF_RDAT_RESOURCE_CLASS, resource->resource_class);
    dxf_rdat_set(&draft, DXF_RDAT_RESOURCE_KIND, resource->kind);
    dxf_rdat_set(&draft, DXF_RDAT_RESOURCE_ID, resource->id);
    dxf_rdat_set(&draft, DXF_RDAT_SPACE, resource->space);
    dxf_rdat_set(&draft, DXF_RDAT_LOWER_BOUND, resource->lower_bound);
    dxf_rdat_set(&draft, DXF_RDAT_UPPER_BOUND, resource->upper_bound);
    dxf_rdat_set(&draft, DXF_RDAT_RESOURCE_FLAGS, resource_flags(source, index));
    dxf_rdat_add_record(&library->writer, &draft);
    if (resource->global != DXF_NONE)
        list_for_users(source->arena, &library->uses.of_global[resource->global],
                       library->resources, position);
}

static void add_dependency_names(struct library *library)
{
    bool any_linkage = dxf_in_force(library->source, DXF_RULE_RDAT_INTERNAL_DEPENDENCIES);
    for (uint32_t i = 0; i < library->ir->functions.count; i++) {
        const struct dxf_ir_function *function = &library->ir->functions.at[i];
        const dxf_use_list *uses = &library->uses.of_function[i];
        if (function->blocks.count || !uses->count || !(function->is_external || any_linkage) ||
            is_operation(library->ir, function))
            continue;
        uint32_t name =
            dxf_rdat_add_string(&library->writer, dxf_ir_string(library->ir, function->name));
        list_for_users(library->source->arena, uses, library->dependencies, name);
    }
}

static uint32_t add_array_or_null(struct dxf_rdat_writer *writer, const dxf_indices *items)
{
    return items->count ? dxf_rdat_add_array(writer, items->at, items->count) : DXF_RDAT_NULL;
}

static bool writes_stage_tables(const struct dxf_parts_source *source)
{
    return dxf_in_force(source, DXF_RULE_RDAT_STAGE_TABLES) ||
           (dxf_in_force(source, DXF_RULE_RDAT_PREVIEW_STAGE_TABLES) &&
            (source->module->shader_model >= DXF_PREVIEW_MODEL ||
             source->module->validator == DXF_UNVERSIONED));
}

static bool has_info(const struct dxf_parts_source *source, const struct dxf_entry *entry)
{
    return entry && dxf_in_force(source, DXF_RULE_RDAT_FUNCTION_INFO2) &&
           (entry->stage == DXF_STAGE_NODE ||
            (has_stage_table(entry->stage) && writes_stage_tables(source)));
}

static uint32_t shader_flags(const struct dxf_entry *entry, const struct dxf_answer *answer)
{
    if (entry->stage == DXF_STAGE_NODE)
        return entry->node.is_program_entry ? DXF_SHADER_PROGRAM_ENTRY : 0;
    return dxf_signature_flags(entry) | (dxf_has_view_id(answer->bits) ? DXF_SHADER_VIEW_ID : 0);
}

static void set_entry_fields(struct dxf_rdat_draft *draft, const struct dxf_entry *entry)
{
    const uint32_t hit_stages = DXF_IN(ANY_HIT) | DXF_IN(CLOSEST_HIT);
    if (dxf_stage_among(entry->stage, hit_stages | DXF_IN(MISS) | DXF_IN(CALLABLE)))
        dxf_rdat_set(draft, DXF_RDAT_PAYLOAD_SIZE, entry->payload_size);
    if (dxf_stage_among(entry->stage, hit_stages))
        dxf_rdat_set(draft, DXF_RDAT_ATTRIBUTE_SIZE, entry->attribute_size);
    dxf_rdat_set(draft, DXF_RDAT_WAVE_MIN, entry->wave_min);
    dxf_rdat_set(draft, DXF_RDAT_WAVE_MAX, entry->wave_max);
}

static void add_function(struct library *library, uint32_t index, const struct dxf_answer *answer)
{
    struct dxf_rdat_writer *writer = &library->writer;
    const char *name = dxf_ir_string(library->ir, library->ir->functions.at[index].name);
    const struct dxf_entry *entry = dxf_module_entry(library->source->module, index);
    struct dxf_rdat_draft draft = {.part = DXF_PART_FUNCTIONS};
    dxf_rdat_set(&draft, DXF_RDAT_NAME, dxf_rdat_add_string(writer, name));
    dxf_rdat_set(&draft, DXF_RDAT_UNMANGLED_NAME,
                 dxf_rdat_add_string(writer, dxf_display_name(writer->arena, name)));
    dxf_rdat_set(&draft, DXF_RDAT_RESOURCES, add_array_or_null(writer, &library->resources[index]));
    dxf_rdat_set(&draft, DXF_RDAT_DEPENDENCIES,
                 add_array_or_null(writer, &library->dependencies[index]));
    dxf_rdat_set(&draft, DXF_RDAT_STAGE, entry ? entry->stage : DXF_STAGE_LIBRARY);
    dxf_rdat_set(&draft, DXF_RDAT_FEATURES, answer->bits);
    dxf_rdat_set(&draft, DXF_RDAT_STAGES, answer->stages);
    dxf_rdat_set(&draft, DXF_RDAT_MIN_TARGET, answer->min_target);
    if (entry)
        set_entry_fields(&draft, entry);
    uint32_t info = DXF_RDAT_NULL;
    if (has_info(library->source, entry)) {
        dxf_rdat_set(&draft, DXF_RDAT_SHADER_FLAGS, shader_flags(entry, answer));
        info = dxf_add_shader_info(
            writer, entry, library->group_shared_bytes ? library->group_shared_bytes[index] : 0);
    }
    dxf_rdat_set(&draft, DXF_RDAT_SHADER_INFO, info);
    dxf_rdat_add_record(writer, &draft);
}

static bool needs_group_shared_bytes(const struct dxf_parts_source *source)
{
    for (uint32_t i = 0; i < source->module->entry_count; i++) {
        const struct dxf_entry *entry = &source->module->entries[i];
        if (dxf_stage_among(entry->stage, DXF_GROUP_STAGES) && has_info(source, entry))
            return true;
    }
    return false;
}

static bool find_uses(struct library *library, struct dxf_error *error)
{
    const struct dxf_parts_source *source = library->source;
    library->resources = DXF_NEW(source->arena, dxf_indices, library->ir->functions.count);
    library->dependencies = DXF_NEW(source->arena, dxf_indices, library->ir->functions.count);
    if (!library->resources || !library->dependencies)
        return DXF_NO_MEMORY(error);
    if (!dxf_uses_find(source->arena, library->ir, &library->uses, error))
        return false;
    if (dxf_in_force(source, DXF_RULE_RDAT_FIRST_USER_ONLY))
        dxf_keep_first_users(source, &library->uses);
    if (!needs_group_shared_bytes(source))
        return true;
    library->group_shared_bytes =
        dxf_uses_group_shared_bytes(source->arena, library->ir, &library->uses, error);
    return library->group_shared_bytes != NULL;
}

bool dxf_library_write(const struct dxf_parts_source *source, struct dxf_bytes *out,
                       struct dxf_error *error)
{
    struct library library = {source, source->module->ir};
    if (!find_uses(&library, error))
        return false;
    struct dxf_rdat_dialect dialect = {
        .long_functions = dxf_in_force(source, DXF_RULE_RDAT_FUNCTION_INFO2),
        .shares_records = dxf_in_force(source, DXF_RULE_RDAT_RECORD_DEDUP),
        .shares_bytes = !dxf_in_force(source, DXF_RULE_RDAT_BYTES_UNSHARED),
        .renumbers_stages = dxf_in_force(source, DXF_RULE_RDAT_STAGE_TABLES_RENUMBERED),
    };
    dxf_rdat_writer_init(&library.writer, source->arena, dialect);
    for (uint32_t i = 0; i < source->module->resource_count; i++)
        add_resource(&library, i);
    add_dependency_names(&library);
    const struct dxf_answer *answer = source->functions;
    for (uint32_t i = 0; i < library.ir->functions.count; i++) {
        if (library.ir->functions.at[i].blocks.count)
            add_function(&library, i, answer++);
    }
    bool has_subobjects = source->stored && dxf_in_force(source, DXF_RULE_RDAT_SUBOBJECTS);
    for (uint32_t i = 0; has_subobjects && i < source->stored->subobject_count; i++)
        dxf_rdat_copy_subobject(&library.writer,
                                dxf_rdat_row(source->stored, DXF_PART_SUBOBJECTS, i));
    *out = dxf_rdat_finish(&library.writer);
    return !source->arena->failed || DXF_NO_MEMORY(error);
}
