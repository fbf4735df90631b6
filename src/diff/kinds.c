#include "diff/kinds.h"

#include "diff/words.h"
#include "report/requirements.h"

/* The words and forms are part of the lock format. */
const struct dxf_kind_info dxf_kinds[DXF_KIND_COUNT] = {
    [DXF_KIND_FEATURE] = {"feature", NULL, DXF_FORM_FLAG, true},
    [DXF_KIND_SHADER_MODEL] = {"shader-model", DXF_NAME_SHADER_MODEL, DXF_FORM_VERSION, true},
    [DXF_KIND_WAVE_SIZE] = {"wave-size", DXF_NAME_WAVE_SIZE, DXF_FORM_RANGE, true},
    [DXF_KIND_STAGES] = {"barred-stages", DXF_NAME_STAGES, DXF_FORM_MASK, false},
    [DXF_KIND_CAPABILITY] = {"capability", NULL, DXF_FORM_FLAG, true},
    [DXF_KIND_EXTENSION] = {"extension", NULL, DXF_FORM_FLAG, true},
    [DXF_KIND_SPIRV_VERSION] = {"spirv-version", "SpirvVersion", DXF_FORM_VERSION, true},
    [DXF_KIND_DEVICE_FEATURE] = {"device-feature", NULL, DXF_FORM_FLAG, true},
    [DXF_KIND_VARIABLE] = {"variable", NULL, DXF_FORM_FLAG, false},
};

/* One member for having a version at all, and one for each step up from the first of its kind. */
static uint64_t version_demands(uint32_t version, uint32_t first)
{
    uint32_t steps = version > first ? version - first : 0;
    return UINT64_MAX >> (63 - DXF_MIN(steps, 63));
}

/* The powers of two that the range rules out. */
static uint64_t wave_size_demands(uint32_t range)
{
    uint64_t ruled_out = 0;
    for (uint32_t lanes = 1; lanes <= 0x10000; lanes *= 2) {
        if (lanes < range >> 16 || lanes > (range & 0xFFFF))
            ruled_out |= lanes;
    }
    return ruled_out;
}

uint64_t dxf_demands(enum dxf_kind kind, uint32_t value)
{
    switch (value ? kind : DXF_KIND_FEATURE) {
    case DXF_KIND_SHADER_MODEL:
        return version_demands(value, DXF_VERSION(4, 0));
    case DXF_KIND_SPIRV_VERSION:
        return version_demands(value, DXF_VERSION(1, 0));
    case DXF_KIND_WAVE_SIZE:
        return wave_size_demands(value);
    default:
        return value;
    }
}

void dxf_value_write(struct dxf_writer *out, enum dxf_value_form form, uint32_t value)
{
    switch (value ? form : DXF_FORM_FLAG) {
    case DXF_FORM_FLAG:
        dxf_write_text(out, value ? "1" : "0");
        break;
    case DXF_FORM_VERSION:
        dxf_write_number(out, DXF_MAJOR(value), 10);
        dxf_write_text(out, ".");
        dxf_write_number(out, DXF_MINOR(value), 10);
        break;
    case DXF_FORM_RANGE:
        dxf_write_number(out, value >> 16, 10);
        dxf_write_text(out, "-");
        dxf_write_number(out, value & 0xFFFF, 10);
        break;
    case DXF_FORM_MASK:
        dxf_write_text(out, "0x");
        dxf_write_number(out, value, 16);
        break;
    }
}

static bool read_pair(const char **text, char separator, unsigned width, uint32_t *value)
{
    uint32_t high;
    uint32_t low;
    if (!dxf_read_number(text, 10, &high) || **text != separator)
        return false;
    ++*text;
    if (!dxf_read_number(text, 10, &low) || (high | low) >> width)
        return false;
    *value = high << width | low;
    return true;
}

bool dxf_value_read(const char **text, enum dxf_value_form form, uint32_t *value)
{
    const char *at = *text;
    bool is_zero = at[0] == '0' && (at[1] == '/' || at[1] == '\0');
    switch (is_zero ? DXF_FORM_FLAG : form) {
    case DXF_FORM_FLAG:
        return dxf_read_number(text, 10, value) && *value <= 1;
    case DXF_FORM_VERSION:
        return read_pair(text, '.', 4, value);
    case DXF_FORM_RANGE:
        return read_pair(text, '-', 16, value);
    case DXF_FORM_MASK:
        if (at[0] != '0' || (at[1] != 'x' && at[1] != 'X'))
            return false;
        *text += 2;
        return dxf_read_number(text, 16, value);
    }
    return false;
}
