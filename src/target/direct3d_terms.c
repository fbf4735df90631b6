/* A Direct3D device as people spell it out. */
#include "base/error.h"
#include "report/requirements.h"
#include "target/direct3d_tables.h"
#include "target/values.h"

#include <dxflags/tables.h>

static const struct {
    const char *prefix, *name;
    enum dxf_field_id field;
} short_names[] = {
    {"fl", "FeatureLevel", FIELD_MaxSupportedFeatureLevel},
    {"sm", DXF_NAME_SHADER_MODEL, FIELD_HighestShaderModel},
};

static const char *const expected_values[] = {
    [VALUE_SWITCH] = DXF_SWITCH_VALUES,
    [VALUE_DIGIT] = "a tier such as 2",
    [VALUE_TENTHS] = "a tier such as 1.0",
    [VALUE_HUNDREDTHS] = "a tier such as 0.9",
    [VALUE_LANES] = "a power of two from 4 to 128",
    [VALUE_LEVEL] = "11_0, 11_1, 12_0, 12_1 or 12_2",
    [VALUE_MODEL] = "5.1, or one from 6.0 up",
};

/* A tier is written as people say it, 1.1, or as d3d12.h numbers it, 11. */
static bool encode_tier(struct dxf_number number, uint32_t scale, uint32_t *out)
{
    bool is_encoded = !number.has_minor && number.major >= 10;
    *out = is_encoded ? number.major : (number.major * 10 + number.minor) * scale;
    return number.minor <= 9 && *out % scale == 0 && *out / scale < 20;
}

static bool encode(enum dxf_value_kind kind, struct dxf_number number, uint32_t *out)
{
    *out = number.major;
    switch (kind) {
    case VALUE_SWITCH:
        break;
    case VALUE_DIGIT:
        return number.major <= 9 && !number.minor;
    case VALUE_TENTHS:
        return encode_tier(number, 1, out);
    case VALUE_HUNDREDTHS:
        return encode_tier(number, 10, out);
    case VALUE_LANES:
        return !number.has_minor && *out >= 4 && *out <= 128 && (*out & (*out - 1)) == 0;
    case VALUE_LEVEL:
        *out = number.major << 12 | number.minor << 8;
        return (number.major == 11 && number.minor <= 1) ||
               (number.major == 12 && number.minor <= 2);
    case VALUE_MODEL:
        *out = DXF_VERSION(number.major, number.minor);
        return (number.major == 5 && number.minor == 1) ||
               (number.major == 6 && number.minor <= 15);
    }
    return false;
}

static bool parse_value(enum dxf_value_kind kind, const char *text, uint32_t *out)
{
    struct dxf_number number;
    if (kind != VALUE_SWITCH && dxf_parse_number(text, &number))
        return encode(kind, number, out);
    bool is_on;
    bool is_switch = dxf_parse_switch(text, &is_on);
    bool is_tier = kind == VALUE_DIGIT || kind == VALUE_TENTHS || kind == VALUE_HUNDREDTHS;
    *out = is_on;
    return is_switch && (kind == VALUE_SWITCH || (is_tier && !is_on));
}

static void set_field(struct dxf_direct3d *device, enum dxf_field_id field, const char *text,
                      bool in_waiver, struct dxf_error *error)
{
    const struct dxf_field *info = &dxf_fields[field];
    uint32_t value = ANY_VALUE;
    bool is_stated = device->stated & DXF_BIT(field);
    if (in_waiver && info->kind == VALUE_LANES)
        dxf_error_set(error, DXF_E_ARGUMENT, "%s cannot be waived: waive WaveSize",
                      info->name.member);
    else if ((text || !in_waiver) && !parse_value(info->kind, text, &value))
        dxf_refuse_value(error, info->name.member, text, expected_values[info->kind]);
    else if (is_stated ? value != device->values[field] : value < device->values[field])
        dxf_refuse_conflict(error, info->name.member);
    device->values[field] = value;
    device->stated |= DXF_BIT(field);
}

/* A feature asks for at least a value, so that RaytracingTier1_0 does not rule 1.1 out. */
static void set_feature(struct dxf_direct3d *device, const struct dxf_feature_fields *feature,
                        const char *text, struct dxf_error *error)
{
    struct dxf_threshold threshold = feature->any_of[0];
    bool is_on;
    if (!dxf_parse_switch(text, &is_on))
        dxf_refuse_value(error, feature->name, text, DXF_SWITCH_VALUES);
    else if (!is_on && (feature->hint || !threshold.minimum))
        dxf_error_set(error, DXF_E_ARGUMENT, "every device accepts %s; to forbid it, deny it",
                      feature->name);
    else if (!is_on && dxf_fields[threshold.field].kind != VALUE_SWITCH)
        dxf_error_set(error, DXF_E_ARGUMENT, "to rule out %s, give a value to %s", feature->name,
                      dxf_fields[threshold.field].name.member);
    else if (!is_on)
        set_field(device, threshold.field, text, false, error);
    else if (device->values[threshold.field] >= threshold.minimum)
        return;
    else if (device->stated & DXF_BIT(threshold.field))
        dxf_refuse_conflict(error, dxf_fields[threshold.field].name.member);
    else
        device->values[threshold.field] = threshold.minimum;
}

/* A member may come with its struct, as messages print it. */
static enum dxf_field_id find_field(const char *name)
{
    for (size_t i = 0; i < DXF_COUNT(short_names); i++) {
        if (dxf_name_equal(name, short_names[i].name))
            return short_names[i].field;
    }
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        const char *rest = dxf_name_after(name, dxf_fields[i].name.structure);
        if (dxf_name_equal(rest && *rest == '.' ? rest + 1 : name, dxf_fields[i].name.member))
            return (enum dxf_field_id)i;
    }
    return FIELD_COUNT;
}

static const struct dxf_feature_fields *find_feature(const char *name)
{
    const struct dxf_feature_info *feature = dxf_feature_find(name);
    for (size_t i = 0; feature && i < dxf_feature_fields_count; i++) {
        if (strcmp(feature->name, dxf_feature_fields[i].name) == 0)
            return &dxf_feature_fields[i];
    }
    return NULL;
}

bool dxf_direct3d_add_term(struct dxf_direct3d *device, const char *name, const char *value,
                           bool in_waiver, struct dxf_error *error)
{
    for (size_t i = 0; !value && i < DXF_COUNT(short_names); i++) {
        value = dxf_number_after(name, short_names[i].prefix);
        name = value ? short_names[i].name : name;
    }
    enum dxf_field_id field = find_field(name);
    const struct dxf_feature_fields *feature = find_feature(name);
    if (field != FIELD_COUNT)
        set_field(device, field, value, in_waiver, error);
    else if (feature)
        set_feature(device, feature, value, error);
    else
        return false;
    device->is_given = true;
    return true;
}

void dxf_direct3d_offer_names(struct dxf_suggestion *suggestion)
{
    for (size_t i = 0; i < DXF_COUNT(short_names); i++)
        dxf_suggestion_offer(suggestion, short_names[i].name);
    for (size_t i = 0; i < dxf_feature_fields_count; i++)
        dxf_suggestion_offer(suggestion, dxf_feature_fields[i].name);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        dxf_suggestion_offer(suggestion, dxf_fields[i].name.member);
}
