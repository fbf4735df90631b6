#include "parts/elements.h"
#include "parts/psv.h"
#include "parts/sizes.h"

const struct dxf_psv_version *dxf_psv_version(unsigned version)
{
    static const struct dxf_psv_version versions[DXF_PSV_VERSION_COUNT] = {
        {24, 16, "1.0"},
        {36, 16, "1.1 to 1.5"},
        {48, 24, "1.6 and 1.7"},
        {52, 24, "1.8 and 1.9"},
        {DXF_PSV_LONGEST_INFO, 24, "1.10"},
    };
    return &versions[version];
}

enum info_value {
    HAS_POSITION,
    HAS_DEPTH,
    PER_SAMPLE,
    INPUT_POINTS,
    OUTPUT_POINTS,
    TESSELLATOR_DOMAIN,
    OUTPUT_PRIMITIVE,
    INPUT_PRIMITIVE,
    TOPOLOGY,
    STREAM_MASK,
    GROUP_SHARED,
    PAYLOAD,
    MAX_VERTICES,
    MAX_PRIMITIVES,
    WAVE_MIN,
    WAVE_MAX,
    STAGE,
    USES_VIEW_ID,
    ENTRY_NAME,
    THREADS,
    ELEMENTS = THREADS + 3,
    INPUT_VECTORS = ELEMENTS + DXF_SIGNATURE_COUNT,
    PATCH_VECTORS,
    OUTPUT_VECTORS,
    INFO_VALUE_COUNT = OUTPUT_VECTORS + DXF_STREAM_COUNT
};

#define THIRD_SIGNATURE_STAGES (DXF_IN(HULL) | DXF_IN(DOMAIN) | DXF_IN(MESH))
static const struct dxf_psv_field info_fields[] = {
    {"position output", 0, 1, DXF_IN(VERTEX), HAS_POSITION},
    {"depth output", 0, 1, DXF_IN(PIXEL), HAS_DEPTH},
    {"input control points", 0, 4, DXF_IN(HULL) | DXF_IN(DOMAIN), INPUT_POINTS},
    {"input primitive", 0, 4, DXF_IN(GEOMETRY), INPUT_PRIMITIVE},
    {"group-shared bytes", 0, 4, DXF_IN(MESH), GROUP_SHARED},
    {"payload size", 0, 4, DXF_IN(AMPLIFICATION), PAYLOAD},
    {"sample frequency", 1, 1, DXF_IN(PIXEL), PER_SAMPLE},
    {"output control points", 4, 4, DXF_IN(HULL), OUTPUT_POINTS},
    {"position output", 4, 1, DXF_IN(DOMAIN), HAS_POSITION},
    {"output topology", 4, 4, DXF_IN(GEOMETRY), TOPOLOGY},
    {"domain", 8, 4, DXF_IN(HULL) | DXF_IN(DOMAIN), TESSELLATOR_DOMAIN},
    {"stream mask", 8, 4, DXF_IN(GEOMETRY), STREAM_MASK},
    {"payload size", 8, 4, DXF_IN(MESH), PAYLOAD},
    {"output primitive", 12, 4, DXF_IN(HULL), OUTPUT_PRIMITIVE},
    {"position output", 12, 1, DXF_IN(GEOMETRY), HAS_POSITION},
    {"maximum vertices", 12, 2, DXF_IN(MESH), MAX_VERTICES},
    {"maximum primitives", 14, 2, DXF_IN(MESH), MAX_PRIMITIVES},
    {"minimum wave size", 16, 4, 0, WAVE_MIN},
    {"maximum wave size", 20, 4, 0, WAVE_MAX},
    {"stage", DXF_PSV_STAGE_OFFSET, 1, 0, STAGE},
    {"ViewID use", 25, 1, 0, USES_VIEW_ID},
    {"maximum vertices", 26, 2, DXF_IN(GEOMETRY), MAX_VERTICES},
    {"patch-constant or primitive vectors", 26, 1, THIRD_SIGNATURE_STAGES, PATCH_VECTORS},
    {"output topology", 27, 1, DXF_IN(MESH), TOPOLOGY},
    {"input elements", DXF_PSV_ELEMENT_COUNTS_OFFSET, 1, 0, ELEMENTS},
    {"output elements", 29, 1, 0, ELEMENTS + 1},
    {"patch-constant or primitive elements", 30, 1, 0, ELEMENTS + 2},
    {"input vectors", 31, 1, 0, INPUT_VECTORS},
    {"output vectors", 32, 1, 0, OUTPUT_VECTORS},
    {"output vectors of stream 1", 33, 1, 0, OUTPUT_VECTORS + 1},
    {"output vectors of stream 2", 34, 1, 0, OUTPUT_VECTORS + 2},
    {"output vectors of stream 3", 35, 1, 0, OUTPUT_VECTORS + 3},
    {"threads in X", 36, 4, DXF_GROUP_STAGES, THREADS},
    {"threads in Y", 40, 4, DXF_GROUP_STAGES, THREADS + 1},
    {"threads in Z", 44, 4, DXF_GROUP_STAGES, THREADS + 2},
    {"entry name", DXF_PSV_ENTRY_NAME_OFFSET, 4, 0, ENTRY_NAME},
    {"group-shared bytes", 52, 4, DXF_GROUP_STAGES, GROUP_SHARED},
};

const struct dxf_psv_field *dxf_psv_info_field(size_t index)
{
    return index < DXF_COUNT(info_fields) ? &info_fields[index] : NULL;
}

struct psv_writer {
    const struct dxf_parts_source *source;
    const struct dxf_entry *entry;
    const struct dxf_psv_version *version;
    struct dxf_writer out;
    uint32_t values[INFO_VALUE_COUNT];
};

static uint32_t group_shared_bytes(const struct dxf_parts_source *source)
{
    const struct dxf_ir *ir = source->module->ir;
    const uint32_t *sizes = dxf_group_shared_sizes(source->arena, ir);
    uint32_t total = 0;
    for (uint32_t i = 0; sizes && i < ir->globals.count; i++)
        total += sizes[i];
    return total;
}

/* `vectors` has an item for each of `stream_count` streams. */
static void count_vectors(struct dxf_signature signature, uint32_t *vectors, uint32_t stream_count)
{
    for (uint32_t i = 0; i < signature.count; i++) {
        const struct dxf_element *element = &signature.elements[i];
        uint8_t end = (uint8_t)((uint32_t)element->start_row + element->rows);
        if (dxf_element_is_allocated(element) && element->stream < stream_count)
            vectors[element->stream] = DXF_MAX(vectors[element->stream], end);
    }
}

static void gather_values(struct psv_writer *writer)
{
    const struct dxf_entry *entry = writer->entry;
    uint32_t *values = writer->values;
    uint32_t flags = dxf_signature_flags(entry);
    bool has_wave_size = entry->stage == DXF_STAGE_COMPUTE && entry->wave_min;
    values[HAS_POSITION] = (flags & DXF_SHADER_POSITION_OUTPUT) != 0;
    values[HAS_DEPTH] = (flags & DXF_SHADER_DEPTH_OUTPUT) != 0;
    values[PER_SAMPLE] = (flags & DXF_SHADER_SAMPLE_FREQUENCY) != 0;
    values[INPUT_POINTS] = entry->input_control_points;
    values[OUTPUT_POINTS] = entry->output_control_points;
    values[TESSELLATOR_DOMAIN] = entry->domain;
    values[OUTPUT_PRIMITIVE] = entry->output_primitive;
    values[INPUT_PRIMITIVE] = entry->input_primitive;
    values[TOPOLOGY] = entry->output_topology;
    values[STREAM_MASK] = DXF_MAX(entry->stream_mask, 1);
    values[PAYLOAD] = entry->payload_size;
    values[MAX_VERTICES] = entry->max_vertices;
    values[MAX_PRIMITIVES] = entry->max_primitives;
    values[WAVE_MIN] = has_wave_size ? entry->wave_min : 0;
    values[WAVE_MAX] = has_wave_size ? entry->wave_max : UINT32_MAX;
    values[STAGE] = entry->stage;
    values[USES_VIEW_ID] = dxf_has_view_id(writer->source->features);
    memcpy(&values[THREADS], entry->threads, sizeof entry->threads);
    if (entry->stage == DXF_STAGE_MESH || writer->version->info_size == DXF_PSV_LONGEST_INFO)
        values[GROUP_SHARED] = group_shared_bytes(writer->source);
    for (unsigned i = 0; i < DXF_SIGNATURE_COUNT; i++)
        values[ELEMENTS + i] = (uint8_t)entry->signatures[i].count;
    count_vectors(entry->signatures[DXF_SIGNATURE_INPUT], &values[INPUT_VECTORS], 1);
    count_vectors(entry->signatures[DXF_SIGNATURE_OUTPUT], &values[OUTPUT_VECTORS],
                  DXF_STREAM_COUNT);
    count_vectors(entry->signatures[DXF_SIGNATURE_PATCH_OR_PRIMITIVE], &values[PATCH_VECTORS], 1);
}

static void store_info(const struct psv_writer *writer, uint8_t *out)
{
    uint8_t info[DXF_PSV_LONGEST_INFO] = {0};
    for (size_t i = 0; i < DXF_COUNT(info_fields); i++) {
        const struct dxf_psv_field *field = &info_fields[i];
        /* A whole word may be stored, since what follows a short field is written later. */
        if (!field->stages || dxf_stage_among(writer->entry->stage, field->stages))
            dxf_store32(info + field->offset,
                        writer->values[field->value] & UINT32_MAX >> (32 - 8 * field->size));
    }
    memcpy(out, info, writer->version->info_size);
}

static uint32_t resource_type(const struct dxf_resource *resource)
{
    enum {
        SAMPLER = 1,
        CBV,
        SRV_TYPED,
        SRV_RAW,
        SRV_STRUCTURED,
        UAV_TYPED,
        UAV_RAW,
        UAV_STRUCTURED,
        UAV_WITH_COUNTER
    };
    bool is_uav = resource->resource_class == DXF_CLASS_UAV;
    switch (resource->kind) {
    case DXF_RESOURCE_SAMPLER:
        return SAMPLER;
    case DXF_RESOURCE_CBUFFER:
        return CBV;
    case DXF_RESOURCE_STRUCTURED_BUFFER:
        return !is_uav ? SRV_STRUCTURED : resource->has_counter ? UAV_WITH_COUNTER : UAV_STRUCTURED;
    case DXF_RESOURCE_ACCELERATION_STRUCTURE:
        return SRV_RAW;
    case DXF_RESOURCE_RAW_BUFFER:
        return is_uav ? UAV_RAW : SRV_RAW;
    default:
        return is_uav ? UAV_TYPED : SRV_TYPED;
    }
}

static void write_resources(struct psv_writer *writer)
{
    const struct dxf_module *module = writer->source->module;
    dxf_writer_u32(&writer->out, module->resource_count);
    if (module->resource_count)
        dxf_writer_u32(&writer->out, writer->version->resource_size);
    for (uint32_t i = 0; i < module->resource_count; i++) {
        uint32_t index = dxf_listed_resource(module, i);
        const struct dxf_resource *resource = &module->resources[index];
        const uint32_t words[] = {
            resource_type(resource), resource->space,
            resource->lower_bound,   resource->upper_bound,
            resource->kind,          dxf_listed_as_atomic64(writer->source, index)};
        uint8_t record[sizeof words];
        for (size_t j = 0; j < DXF_COUNT(words); j++)
            dxf_store32(record + j * 4, words[j]);
        dxf_writer_bytes(&writer->out, record, writer->version->resource_size);
    }
}

/* A run of semantic indices reuses the first equal one, wherever it starts. Old compilers give some
 * mesh outputs more indices than rows, and store them all. */
static uint32_t place_indices(struct dxf_arena *arena, dxf_indices *table,
                              const struct dxf_element *element)
{
    uint32_t count = DXF_MIN(element->index_count, (uint8_t)element->rows);
    for (uint32_t start = 0; count && start + count <= table->count; start++) {
        if (table->at[start] == element->indices[0] &&
            memcmp(&table->at[start], element->indices, count * sizeof *table->at) == 0)
            return start;
    }
    uint32_t start = table->count;
    for (uint32_t i = 0; i < DXF_MIN(element->index_count, DXF_MOST_INDICES); i++)
        DXF_APPEND(arena, *table, element->indices[i]);
    return start;
}

static void store_element(const struct psv_writer *writer, const struct dxf_element *element,
                          uint8_t out[8])
{
    const uint32_t allocated_bit = 0x40;
    bool allocated = dxf_element_is_allocated(element);
    uint32_t place = allocated ? allocated_bit | (uint32_t)element->start_column << 4 : 0;
    out[0] = (uint8_t)element->rows;
    out[1] = (uint8_t)(allocated ? element->start_row : 0);
    out[2] = (uint8_t)((element->columns & 0xF) | place);
    out[3] = (uint8_t)element->semantic;
    out[4] = (uint8_t)dxf_element_register_type(writer->source, element);
    out[5] = (uint8_t)element->interpolation;
    out[6] = (uint8_t)((element->dynamic_index_mask & 0xF) | (element->stream & 3) << 4);
}

/* Returns the offset in the string table that starts at `table`. */
static uint32_t write_name(struct psv_writer *writer, uint32_t table, const char *name)
{
    return dxf_writer_bytes(&writer->out, name, strlen(name) + 1) - table;
}

static void write_signatures(struct psv_writer *writer)
{
    struct dxf_writer *out = &writer->out;
    const uint32_t *counts = &writer->values[ELEMENTS];
    size_t size = (size_t)(counts[0] + counts[1] + counts[2]) * DXF_PSV_ELEMENT_SIZE;
    uint8_t *records = DXF_NEW(out->arena, uint8_t, size);
    dxf_indices indices = {0};
    uint32_t size_at = dxf_writer_u32(out, 0);
    uint32_t strings = dxf_writer_bytes(out, "", 1);
    uint8_t *record = records;
    for (unsigned kind = 0; records && kind < DXF_SIGNATURE_COUNT; kind++) {
        for (uint32_t i = 0; i < counts[kind]; i++, record += DXF_PSV_ELEMENT_SIZE) {
            const struct dxf_element *element = &writer->entry->signatures[kind].elements[i];
            if (element->semantic == DXF_SEMANTIC_ARBITRARY && *element->name)
                dxf_store32(record, write_name(writer, strings, element->name));
            dxf_store32(record + 4, place_indices(out->arena, &indices, element));
            store_element(writer, element, record + 8);
        }
    }
    if (writer->version->info_size > DXF_PSV_ENTRY_NAME_OFFSET)
        writer->values[ENTRY_NAME] = write_name(writer, strings, writer->entry->name);
    dxf_writer_bytes(out, NULL, (0U - out->bytes.count) % 4);
    dxf_writer_patch_u32(out, size_at, out->bytes.count - strings);

    dxf_writer_u32(out, indices.count);
    for (uint32_t i = 0; i < indices.count; i++)
        dxf_writer_u32(out, indices.at[i]);
    if (size)
        dxf_writer_u32(out, DXF_PSV_ELEMENT_SIZE);
    dxf_writer_bytes(out, records, size);
}

struct dxf_bytes dxf_psv_write(const struct dxf_parts_source *source, unsigned version)
{
    const size_t usual_size = 1024;
    struct psv_writer writer = {
        source, source->module->entries, dxf_psv_version(version), {source->arena}};
    (void)DXF_RESERVE(source->arena, writer.out.bytes, usual_size);
    gather_values(&writer);
    dxf_writer_u32(&writer.out, writer.version->info_size);
    uint32_t info_at = dxf_writer_bytes(&writer.out, NULL, writer.version->info_size);
    write_resources(&writer);
    if (version > 0) {
        write_signatures(&writer);
        struct dxf_psv_vectors vectors = {writer.values[INPUT_VECTORS],
                                          writer.values[PATCH_VECTORS],
                                          &writer.values[OUTPUT_VECTORS]};
        dxf_psv_write_dependences(source, vectors, &writer.out);
    }
    if (!source->arena->failed)
        store_info(&writer, writer.out.bytes.at + info_at);
    return dxf_writer_result(&writer.out);
}
