#include "dxil/module.h"

#include "base/error.h"
#include "base/text.h"
#include "dxil/records.h"

/* True if all has gone well up to the end of `what`. */
static bool was_read(const struct dxf_arena *arena, const struct dxf_metadata *metadata,
                     const char *what, struct dxf_error *error)
{
    if (arena->failed)
        return DXF_NO_MEMORY(error);
    if (metadata->fields_read > DXF_MAX_METADATA_FIELDS)
        return DXF_DAMAGED(error, "the metadata of %s is past the limit of %u fields", what,
                           DXF_MAX_METADATA_FIELDS);
    if (metadata->malformed)
        return DXF_DAMAGED(error, "the metadata of %s is missing or malformed", what);
    return true;
}

static uint32_t read_version(struct dxf_metadata *metadata, struct dxf_ir_span fields,
                             uint32_t first)
{
    uint64_t major = dxf_metadata_u64(metadata, fields, first);
    uint64_t minor = dxf_metadata_u64(metadata, fields, first + 1);
    metadata->malformed |= major > 9 || minor > 15;
    return DXF_VERSION(major, minor);
}

static struct dxf_ir_span first_record(struct dxf_metadata *metadata, const char *name)
{
    return dxf_metadata_tuple(metadata, dxf_metadata_named(metadata->ir, name), 0);
}

/* A linked module has one ident for each of its inputs. */
static const char *read_ident(const struct dxf_ir *ir)
{
    struct dxf_metadata metadata = {.ir = ir};
    struct dxf_ir_span idents = dxf_metadata_named(ir, "llvm.ident");
    const char *ident = NULL;
    for (uint32_t i = 0; i < idents.count; i++) {
        const char *next =
            dxf_metadata_string(&metadata, dxf_metadata_tuple(&metadata, idents, i), 0);
        if (metadata.malformed || (ident && ident != next && strcmp(ident, next) != 0))
            return NULL;
        ident = next;
    }
    return ident;
}

static void read_versions(struct dxf_metadata *metadata, struct dxf_module *module)
{
    struct dxf_ir_span model = first_record(metadata, "dx.shaderModel");
    module->stage = dxf_stage_of_profile(dxf_metadata_string(metadata, model, 0));
    module->shader_model = read_version(metadata, model, 1);
    metadata->malformed |= module->stage == DXF_NONE || DXF_MAJOR(module->shader_model) != 6;
    module->dxil_version = read_version(metadata, first_record(metadata, "dx.version"), 0);

    struct dxf_ir_span stamp = dxf_metadata_named(metadata->ir, "dx.valver");
    module->validator = DXF_VERSION(1, 0);
    if (stamp.count)
        module->validator = read_version(metadata, dxf_metadata_tuple(metadata, stamp, 0), 0);
    if (module->validator == 0)
        module->validator = DXF_UNVERSIONED;
    metadata->malformed |= DXF_MAJOR(module->validator) == 0;
}

static void read_resources(struct dxf_arena *arena, struct dxf_metadata *metadata,
                           struct dxf_ir_span classes, struct dxf_module *module)
{
    struct dxf_ir_span lists[DXF_CLASS_COUNT] = {{0}};
    for (uint32_t i = 0; classes.count && i < DXF_CLASS_COUNT; i++) {
        lists[i] = dxf_metadata_tuple(metadata, classes, i);
        module->classes[i] = (struct dxf_ir_span){module->resource_count, lists[i].count};
        module->resource_count += lists[i].count;
    }
    struct dxf_resource *resources =
        dxf_arena_uninitialized(arena, module->resource_count, sizeof *resources);
    module->resources = resources;
    for (uint32_t i = 0; resources && i < DXF_CLASS_COUNT; i++) {
        for (uint32_t j = 0; j < lists[i].count; j++)
            *resources++ = dxf_resource_read(metadata, dxf_metadata_tuple(metadata, lists[i], j),
                                             (enum dxf_resource_class)i);
    }
}

bool dxf_module_read_resources(struct dxf_arena *arena, const struct dxf_ir *ir,
                               struct dxf_module *module, struct dxf_error *error)
{
    const uint32_t flags_tag = 0;
    struct dxf_metadata metadata = {.ir = ir};
    *module = (struct dxf_module){.ir = ir, .ident = read_ident(ir)};
    read_versions(&metadata, module);
    if (!was_read(arena, &metadata, "the shader model and versions", error))
        return false;

    /* Like DXC, take the flags and resources from the first entry record, not dx.resources. */
    struct dxf_ir_span first = first_record(&metadata, "dx.entryPoints");
    struct dxf_ir_span tags = dxf_metadata_tuple(&metadata, first, DXF_ENTRY_TAGS);
    uint32_t flags = dxf_metadata_tag(&metadata, tags, flags_tag);
    if (flags != DXF_NONE)
        module->flags = dxf_metadata_u64(&metadata, tags, flags);
    if (!was_read(arena, &metadata, "the module flags", error))
        return false;
    read_resources(arena, &metadata, dxf_metadata_tuple(&metadata, first, DXF_ENTRY_RESOURCES),
                   module);
    return was_read(arena, &metadata, "the resources", error);
}

bool dxf_module_read(struct dxf_arena *arena, const struct dxf_ir *ir, struct dxf_module *module,
                     struct dxf_error *error)
{
    if (!dxf_module_read_resources(arena, ir, module, error))
        return false;
    struct dxf_metadata metadata = {.ir = ir};
    struct dxf_ir_span records = dxf_metadata_named(ir, "dx.entryPoints");
    uint32_t first = module->stage == DXF_STAGE_LIBRARY ? 1 : 0;
    if (first == 0 && records.count != 1)
        return DXF_DAMAGED(error, "a shader that is no library has %u entry points", records.count);

    module->entry_count = records.count - first;
    struct dxf_entry *entries =
        dxf_arena_uninitialized(arena, module->entry_count, sizeof *entries);
    uint32_t *of_function = DXF_NEW(arena, uint32_t, ir->functions.count);
    if (!entries || !of_function)
        return DXF_NO_MEMORY(error);
    memset(of_function, 0xFF, ir->functions.count * sizeof *of_function);
    module->entries = entries;
    module->entry_of_function = of_function;
    for (uint32_t i = 0; i < module->entry_count; i++) {
        dxf_entry_read(arena, &metadata, dxf_metadata_tuple(&metadata, records, first + i),
                       module->stage, &entries[i]);
        if (!was_read(arena, &metadata, "an entry point", error))
            return false;
        of_function[entries[i].function] = i;
    }
    return true;
}

const char *dxf_display_name(struct dxf_arena *arena, const char *name)
{
    if (name[0] != '\1' || name[1] != '?')
        return name;
    return dxf_text_copy(arena, name + 2, strcspn(name + 2, "@"));
}
