/* Holding a requirement against a Direct3D device. */
#include "base/error.h"
#include "target/direct3d_tables.h"
#include "target/requirement.h"

#include <stdio.h>

enum {
    VALUE_TEXT_SIZE = 32
};

static bool is_stated(const struct dxf_direct3d *device, enum dxf_field_id field)
{
    return device->stated & DXF_BIT(field);
}

bool dxf_direct3d_report(struct dxf_direct3d *device, struct dxf_setting setting)
{
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (strcmp(dxf_fields[i].name.member, setting.name) == 0) {
            device->values[i] =
                dxf_fields[i].kind == VALUE_SWITCH ? setting.value != 0 : setting.value;
            device->stated |= DXF_BIT(i);
            device->is_given = device->is_reported = true;
            return true;
        }
    }
    return false;
}

bool dxf_direct3d_has_shader_model(const struct dxf_direct3d *device)
{
    return is_stated(device, FIELD_HighestShaderModel);
}

static bool reaches(const struct dxf_direct3d *device, struct dxf_threshold threshold)
{
    return device->values[threshold.field] >= threshold.minimum;
}

bool dxf_direct3d_finish(struct dxf_direct3d *device, struct dxf_error *error)
{
    for (size_t i = 0; i < dxf_guarantee_count; i++) {
        struct dxf_guarantee guarantee = dxf_guarantees[i];
        /* A real device answers for itself: what it did not report stays unknown. */
        bool applies = !device->is_reported || guarantee.premise.field == FIELD_HighestShaderModel;
        if (applies && device->values[guarantee.premise.field] != ANY_VALUE &&
            reaches(device, guarantee.premise) && !reaches(device, guarantee.result) &&
            !is_stated(device, guarantee.result.field))
            device->values[guarantee.result.field] = guarantee.result.minimum;
    }
    uint32_t fewest = device->values[FIELD_WaveLaneCountMin];
    uint32_t most = device->values[FIELD_WaveLaneCountMax];
    return device->is_reported || (fewest <= most && !fewest == !most) ||
           DXF_FAIL(error, DXF_E_ARGUMENT,
                    "give both WaveLaneCountMin and WaveLaneCountMax, the first no greater than "
                    "the second");
}

/* `name` is NULL in the result for a feature that has no row. */
static struct dxf_feature_fields fields_of(const struct dxf_requirement *requirement)
{
    const char *name = requirement->name;
    if (requirement->kind == DXF_KIND_SHADER_MODEL) {
        struct dxf_threshold model = {FIELD_HighestShaderModel, dxf_required_value(requirement)};
        return (struct dxf_feature_fields){name, {model}};
    }
    for (size_t i = 0; i < dxf_feature_fields_count; i++) {
        const char *known = dxf_feature_fields[i].name;
        if (known[0] == name[0] && strcmp(known, name) == 0)
            return dxf_feature_fields[i];
    }
    return (struct dxf_feature_fields){NULL};
}

static bool reaches_any(const struct dxf_direct3d *device, const struct dxf_feature_fields *fields)
{
    for (size_t i = 0; i < DXF_COUNT(fields->any_of) && fields->any_of[i].minimum; i++) {
        if (reaches(device, fields->any_of[i]))
            return true;
    }
    return false;
}

struct lanes {
    unsigned fewest, most;
};

static struct lanes required_lanes(const struct dxf_requirement *requirement)
{
    uint32_t value = dxf_required_value(requirement);
    return (struct lanes){value >> 16, value & 0xFFFF};
}

static struct lanes offered_lanes(const struct dxf_direct3d *device)
{
    return (struct lanes){device->values[FIELD_WaveLaneCountMin],
                          device->values[FIELD_WaveLaneCountMax]};
}

bool dxf_direct3d_meets(const struct dxf_direct3d *device,
                        const struct dxf_requirement *requirement)
{
    if (requirement->kind == DXF_KIND_WAVE_SIZE) {
        struct lanes required = required_lanes(requirement);
        struct lanes offered = offered_lanes(device);
        return offered.fewest && offered.fewest <= required.most && offered.most >= required.fewest;
    }
    struct dxf_feature_fields fields = fields_of(requirement);
    return fields.name &&
           (fields.hint || !fields.any_of[0].minimum || reaches_any(device, &fields));
}

bool dxf_direct3d_grants(const struct dxf_direct3d *device,
                         const struct dxf_requirement *requirement)
{
    struct dxf_feature_fields fields = fields_of(requirement);
    return reaches_any(device, &fields);
}

/* The number that the field holds, and what people call it: "11 (1.1)". */
static const char *value_text(enum dxf_field_id field, unsigned value, char text[VALUE_TEXT_SIZE])
{
    const size_t size = VALUE_TEXT_SIZE;
    enum dxf_value_kind kind = dxf_fields[field].kind;
    unsigned tenths = kind == VALUE_HUNDREDTHS ? value / 10 : value;
    if (kind == VALUE_SWITCH)
        return value ? "TRUE" : "FALSE";
    if (value == 0)
        return "0 (not supported)";
    if (kind == VALUE_LEVEL)
        snprintf(text, size, "0x%x (%u_%u)", value, value >> 12, value >> 8 & 0xF);
    else if (kind == VALUE_MODEL)
        snprintf(text, size, "0x%x (%u.%u)", value, DXF_MAJOR(value), DXF_MINOR(value));
    else if (kind == VALUE_TENTHS || kind == VALUE_HUNDREDTHS)
        snprintf(text, size, "%u (%u.%u)", value, tenths / 10, tenths % 10);
    else
        snprintf(text, size, "%u", value);
    return text;
}

static void set_field(struct dxf_query *query, struct dxf_threshold threshold)
{
    const struct dxf_d3d12_field *name = &dxf_fields[threshold.field].name;
    *query = (struct dxf_query){.minimum = threshold.minimum};
    snprintf(query->field, sizeof query->field, "%s.%s", name->structure, name->member);
}

static void query_lanes(struct lanes lanes, struct dxf_query *out)
{
    set_field(out, (struct dxf_threshold){FIELD_WaveLaneCountMax, lanes.fewest});
    snprintf(out->text, sizeof out->text, "%s >= %u and WaveLaneCountMin <= %u", out->field,
             lanes.fewest, lanes.most);
}

bool dxf_direct3d_query(const struct dxf_requirement *requirement, size_t index,
                        struct dxf_query *out)
{
    if (requirement->kind == DXF_KIND_WAVE_SIZE) {
        query_lanes(required_lanes(requirement), out);
        return index == 0;
    }
    struct dxf_feature_fields fields = fields_of(requirement);
    if (index >= DXF_COUNT(fields.any_of) || !fields.any_of[index].minimum)
        return false;
    struct dxf_threshold threshold = fields.any_of[index];
    char value[VALUE_TEXT_SIZE];
    set_field(out, threshold);
    out->is_hint = fields.hint != NULL;
    snprintf(out->text, sizeof out->text, "%s %s %s%s%s", out->field,
             dxf_fields[threshold.field].kind == VALUE_SWITCH ? "==" : ">=",
             value_text(threshold.field, threshold.minimum, value), fields.hint ? ", or else " : "",
             fields.hint ? fields.hint : "");
    return true;
}

static const char *offer_text(struct dxf_arena *arena, const struct dxf_direct3d *device,
                              enum dxf_field_id field)
{
    char text[VALUE_TEXT_SIZE];
    const char *value = value_text(field, device->values[field], text);
    if (!is_stated(device, field) && device->is_reported)
        return "the value is unknown, as the device did not report it";
    if (!is_stated(device, field) && !device->values[field])
        return "the target does not guarantee it";
    if (field == FIELD_WaveLaneCountMax)
        return dxf_text_format(arena, "the target offers %u to %u lanes",
                               offered_lanes(device).fewest, offered_lanes(device).most);
    return DXF_JOIN(arena, "the target offers ", value);
}

const char *dxf_direct3d_shortfall(struct dxf_arena *arena, const struct dxf_direct3d *device,
                                   const struct dxf_requirement *requirement)
{
    const char *text = "dxflags knows no field that tells whether a device has it";
    struct dxf_query query;
    for (size_t i = 0; dxf_direct3d_query(requirement, i, &query); i++) {
        enum dxf_field_id field = requirement->kind == DXF_KIND_WAVE_SIZE
                                      ? FIELD_WaveLaneCountMax
                                      : fields_of(requirement).any_of[i].field;
        text = DXF_JOIN(arena, i ? text : "it takes", i ? "; or " : " ", query.text, ", and ",
                        offer_text(arena, device, field));
    }
    return text;
}
