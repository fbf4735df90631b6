#include "check/places.h"

void dxf_places_add_function(struct dxf_places *places, uint32_t function)
{
    if (places->function_count < DXF_COUNT(places->functions))
        places->functions[places->function_count] = function;
    places->function_count++;
}

static const char *functions_text(const struct dxf_dxil *dxil, const struct dxf_places *places)
{
    uint32_t count = places->function_count;
    uint32_t shown = DXF_MIN(count, DXF_COUNT(places->functions));
    const char *text = count == 1 ? "the RDAT row of " : "the RDAT rows of ";
    for (uint32_t i = 0; i < shown; i++) {
        const char *separator = i + 1 == count ? " and " : ", ";
        text = DXF_JOIN(dxil->arena, text, i ? separator : "", "`",
                        dxf_function_display_name(dxil, places->functions[i]), "`");
    }
    return count > shown ? dxf_text_format(dxil->arena, "%s and %u more", text, count - shown)
                         : text;
}

const char *dxf_places_text(const struct dxf_dxil *dxil, const struct dxf_places *places)
{
    bool both = places->module_flags && places->sfi0;
    const char *module = places->module_flags ? "the module flags" : "SFI0";
    if (places->function_count == 0)
        return both ? "the module flags and SFI0" : module;
    if (!places->module_flags && !places->sfi0)
        return functions_text(dxil, places);
    return DXF_JOIN(dxil->arena, module, both ? ", SFI0 and " : " and ",
                    functions_text(dxil, places));
}

const char *dxf_places_function(const struct dxf_dxil *dxil, const struct dxf_places *places)
{
    return places->function_count ? dxf_function_display_name(dxil, places->functions[0]) : NULL;
}

const char *dxf_places_blame(struct dxf_dxil *dxil, const struct dxf_places *places,
                             enum dxf_feature feature, struct dxf_set from, struct dxf_set to)
{
    return dxf_blame(dxil->arena, &dxil->evaluator, dxf_places_scope(places), from, to, NULL,
                     (struct dxf_aspect){.features = DXF_BIT(feature)});
}

static uint64_t function_bits(const struct dxf_dxil *dxil, struct dxf_side side, uint32_t function)
{
    return side.functions ? side.functions[function].bits : dxil->rows[function]->answer.bits;
}

/* Takes one feature out of `features`, and gives its places. NULL when memory ran out. */
static struct dxf_places *take_places(struct dxf_arena *arena, struct dxf_excess *excess,
                                      dxf_features *features)
{
    if (!*features)
        return NULL;
    if (!excess->places)
        excess->places = DXF_NEW(arena, struct dxf_places, DXF_FEATURE_COUNT);
    if (!excess->places)
        return NULL;
    unsigned feature = dxf_lowest_bit(*features);
    *features &= *features - 1;
    excess->features |= DXF_BIT(feature);
    return &excess->places[feature];
}

struct dxf_excess dxf_find_excess(struct dxf_dxil *dxil, struct dxf_side from,
                                  struct dxf_side other)
{
    struct dxf_excess excess = {0};
    struct dxf_places *places;
    dxf_features features = 0;
    if (from.module->module_flags != other.module->module_flags)
        features = dxf_features_from_module_flags(from.module->module_flags) &
                   ~dxf_features_from_module_flags(other.module->module_flags);
    while ((places = take_places(dxil->arena, &excess, &features)))
        places->module_flags = true;

    features = dxf_features_from_bits(from.module->bits & ~other.module->bits);
    while (features && dxf_container_part(&dxil->container, "SFI0") &&
           (places = take_places(dxil->arena, &excess, &features)))
        places->sfi0 = true;

    for (uint32_t i = 0; i < dxil->code.function_count; i++) {
        if (!dxil->rows[i])
            continue;
        features =
            dxf_features_from_bits(function_bits(dxil, from, i) & ~function_bits(dxil, other, i));
        while ((places = take_places(dxil->arena, &excess, &features)))
            dxf_places_add_function(places, i);
    }
    return excess;
}
