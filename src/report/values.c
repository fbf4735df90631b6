#include "base/compiler.h"
#include "dxil/constants.h"

#include <dxflags/tables.h>

#include <stdio.h>
#include <string.h>

/* Lists the allowed stages or the barred ones, whichever are fewer. */
static void write_stages(uint32_t barred, char text[DXF_VALUE_TEXT_SIZE])
{
    unsigned barred_count = 0;
    for (unsigned stage = 0; stage < DXF_STAGE_COUNT; stage++)
        barred_count += dxf_stage_among(stage, barred);
    if (barred_count == 0 || barred_count == DXF_STAGE_COUNT) {
        snprintf(text, DXF_VALUE_TEXT_SIZE, "%s", barred_count ? "none" : "all");
        return;
    }
    bool list_barred = barred_count < DXF_STAGE_COUNT / 2;
    const char *separator = list_barred ? "all but " : "";
    text[0] = '\0';
    for (unsigned stage = 0; stage < DXF_STAGE_COUNT; stage++) {
        if (dxf_stage_among(stage, barred) != list_barred)
            continue;
        size_t used = strlen(text);
        snprintf(text + used, DXF_VALUE_TEXT_SIZE - used, "%s%s", separator, dxf_stage_name(stage));
        separator = ", ";
    }
}

const char *dxf_value_text(enum dxf_kind kind, uint32_t value, char text[DXF_VALUE_TEXT_SIZE])
{
    bool is_version = kind == DXF_KIND_SHADER_MODEL || kind == DXF_KIND_SPIRV_VERSION;
    if (kind == DXF_KIND_STAGES)
        write_stages(value, text);
    else if (value == 0)
        snprintf(text, DXF_VALUE_TEXT_SIZE, "%s",
                 is_version || kind == DXF_KIND_WAVE_SIZE ? "any" : "no");
    else if (value == DXF_OFFLINE_MODEL && kind == DXF_KIND_SHADER_MODEL)
        snprintf(text, DXF_VALUE_TEXT_SIZE, "6.x");
    else if (is_version)
        snprintf(text, DXF_VALUE_TEXT_SIZE, "%u.%u", DXF_MAJOR(value), DXF_MINOR(value));
    else if (kind == DXF_KIND_WAVE_SIZE && value >> 16 != (value & 0xFFFF))
        snprintf(text, DXF_VALUE_TEXT_SIZE, "%u-%u", value >> 16, value & 0xFFFF);
    else if (kind == DXF_KIND_WAVE_SIZE)
        snprintf(text, DXF_VALUE_TEXT_SIZE, "%u", value >> 16);
    else
        snprintf(text, DXF_VALUE_TEXT_SIZE, "yes");
    return text;
}
