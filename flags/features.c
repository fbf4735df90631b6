#include "flags/features.h"

#include "base/text.h"

#ifndef _WIN32
#include <wsl/winadapter.h>
#endif
#include <directx/d3dcommon.h>

/* DirectX-Headers 1.606 lacks these two. */
#ifdef D3D_SHADER_FEATURE_EXTENDED_COMMAND_INFO
_Static_assert(D3D_SHADER_FEATURE_SAMPLE_CMP_GRADIENT_OR_BIAS == DXF_BIT(31) &&
                   D3D_SHADER_FEATURE_EXTENDED_COMMAND_INFO == DXF_BIT(32),
               "DirectX-Headers disagrees with the bits below");
#else
#define D3D_SHADER_FEATURE_SAMPLE_CMP_GRADIENT_OR_BIAS DXF_BIT(31)
#define D3D_SHADER_FEATURE_EXTENDED_COMMAND_INFO DXF_BIT(32)
#endif

/* The position of a mask's one bit, as a constant expression. */
#define HAS(mask, positions) ((UINT64_C(positions) & (mask)) != 0)
#define POSITION(mask)                                                                             \
    (HAS(mask, 0xAAAAAAAAAAAAAAAA) + 2 * HAS(mask, 0xCCCCCCCCCCCCCCCC) +                           \
     4 * HAS(mask, 0xF0F0F0F0F0F0F0F0) + 8 * HAS(mask, 0xFF00FF00FF00FF00) +                       \
     16 * HAS(mask, 0xFFFF0000FFFF0000) + 32 * HAS(mask, 0xFFFFFFFF00000000))

static const struct feature {
    struct dxf_feature_info info;
    uint8_t model;
    char name[55]; /* here, so that a name from a report leads straight to its row */
} table[DXF_FEATURE_COUNT] = {
#define SM DXF_VERSION
#define ROW(symbol, text, model, ...)                                                              \
    {{table[DXF_FEATURE_##symbol].name, __VA_ARGS__}, model, text "\0"},
#define FEATURE(symbol, name, header, flag, model, description, trigger)                           \
    ROW(symbol, name, model, #header, POSITION(D3D_SHADER_FEATURE_##header), flag, true,           \
        description, trigger)
#define LOCAL(symbol, name, bit, description, trigger)                                             \
    ROW(symbol, name, 0, NULL, bit, -1, false, description, trigger)
#define MODULE_FLAG(symbol, name, flag, description, trigger)                                      \
    ROW(symbol, name, 0, NULL, -1, flag, false, description, trigger)
#define UNFLAGGED(symbol, name, description, trigger)                                              \
    ROW(symbol, name, 0, NULL, -1, -1, true, description, trigger)
#include "flags/features.def"
};

/* Where d3d12shader.h, which has the D3D_SHADER_REQUIRES_ names, differs from d3dcommon.h. */
static const struct {
    const char *name;
    enum dxf_feature feature;
} aliases[] = {{"EARLY_DEPTH_STENCIL", DXF_FEATURE_EARLY_DEPTH_STENCIL}};

const struct dxf_feature_info *dxf_feature_at(size_t index)
{
    return index < DXF_COUNT(table) ? &table[index].info : NULL;
}

enum dxf_feature dxf_feature_index(const struct dxf_feature_info *info)
{
    return (enum dxf_feature)((const struct feature *)info - table);
}

const struct dxf_feature_info *dxf_feature_find(const char *name)
{
    static const char *const prefixes[] = {"D3D_SHADER_FEATURE_", "D3D_SHADER_REQUIRES_"};
    if (!name)
        return NULL;
    uintptr_t row = ((uintptr_t)name - (uintptr_t)table) / sizeof *table;
    if (row < DXF_COUNT(table) && name == table[row].name)
        return &table[row].info;
    for (size_t i = 0; i < DXF_COUNT(prefixes); i++) {
        const char *rest = dxf_name_after(name, prefixes[i]);
        name = rest ? rest : name;
    }
    for (size_t i = 0; i < DXF_COUNT(table); i++) {
        const struct dxf_feature_info *info = &table[i].info;
        if (dxf_name_equal(name, info->name) ||
            (info->header_name && dxf_name_equal(name, info->header_name)))
            return info;
    }
    for (size_t i = 0; i < DXF_COUNT(aliases); i++) {
        if (dxf_name_equal(name, aliases[i].name))
            return &table[aliases[i].feature].info;
    }
    return NULL;
}

const struct dxf_feature_info *dxf_feature_by_bit(unsigned bit)
{
    /* Each row plus one, so that a gap is zero. */
    static const uint8_t rows[64] = {
#undef FEATURE
#undef LOCAL
#undef MODULE_FLAG
#undef UNFLAGGED
#define FEATURE(symbol, name, header, ...)                                                         \
    [POSITION(D3D_SHADER_FEATURE_##header)] = DXF_FEATURE_##symbol + 1,
#define LOCAL(symbol, name, position, ...) [position] = DXF_FEATURE_##symbol + 1,
#define MODULE_FLAG(...)
#define UNFLAGGED(...)
#include "flags/features.def"
    };
    return bit < 64 && rows[bit] ? &table[rows[bit] - 1].info : NULL;
}

const struct dxf_feature_info *dxf_feature_by_module_bit(unsigned bit, uint64_t module_flags)
{
    /* One flag stands for either kind of 16-bit type, and an option tells which. */
    const struct dxf_feature_info *native = &table[DXF_FEATURE_NATIVE_16BIT].info;
    if ((int)bit == native->module_bit &&
        module_flags & dxf_features_to_module_flags(DXF_ONLY(NATIVE_16BIT_OPTION))) {
        return native;
    }
    /* Row by row, so that the compiler makes a table of it. */
#undef FEATURE
#undef LOCAL
#undef MODULE_FLAG
#define LOCAL(...)
#define MODULE_FLAG(symbol, name, flag, ...)                                                       \
    if (bit == (flag))                                                                             \
        return &table[DXF_FEATURE_##symbol].info;
#define FEATURE(symbol, name, header, ...) MODULE_FLAG(symbol, name, __VA_ARGS__)
#include "flags/features.def"
    return NULL;
}

static uint64_t encode(dxf_features features, bool as_module_flags)
{
    uint64_t encoded = 0;
    for (; features; features &= features - 1) {
        const struct dxf_feature_info *info = &table[dxf_lowest_bit(features)].info;
        int bit = as_module_flags ? info->module_bit : info->bit;
        encoded |= bit < 0 ? 0 : DXF_BIT(bit);
    }
    return encoded;
}

static dxf_features decode(uint64_t encoded, bool as_module_flags)
{
    dxf_features features = 0;
    for (uint64_t left = encoded; left; left &= left - 1) {
        unsigned bit = dxf_lowest_bit(left);
        const struct dxf_feature_info *info =
            as_module_flags ? dxf_feature_by_module_bit(bit, encoded) : dxf_feature_by_bit(bit);
        features |= info ? DXF_BIT(dxf_feature_index(info)) : 0;
    }
    return features;
}

uint64_t dxf_features_to_bits(dxf_features features)
{
    return encode(features, false);
}

uint64_t dxf_features_to_module_flags(dxf_features features)
{
    return encode(features, true);
}

dxf_features dxf_features_from_bits(uint64_t bits)
{
    return decode(bits, false);
}

dxf_features dxf_features_from_module_flags(uint64_t module_flags)
{
    return decode(module_flags, true);
}

uint32_t dxf_features_model(dxf_features features)
{
    uint32_t model = 0;
    for (; features; features &= features - 1)
        model = DXF_MAX(model, table[dxf_lowest_bit(features)].model);
    return model;
}
