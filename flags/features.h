/* Sets of features, and their two encodings in a container. */
#ifndef DXF_FLAGS_FEATURES_H
#define DXF_FLAGS_FEATURES_H

#include "base/compiler.h"

#include <dxflags/tables.h>

/* Also the index for dxf_feature_at(). */
enum dxf_feature {
#define FEATURE(symbol, ...) DXF_FEATURE_##symbol,
#define LOCAL FEATURE
#define MODULE_FLAG FEATURE
#define UNFLAGGED FEATURE
#include "flags/features.def"
#undef FEATURE
#undef LOCAL
#undef MODULE_FLAG
#undef UNFLAGGED
    DXF_FEATURE_COUNT
};

/* One bit per enum dxf_feature, which is not how a container numbers them. */
typedef uint64_t dxf_features;
#define DXF_ONLY(symbol) DXF_BIT(DXF_FEATURE_##symbol)
_Static_assert(DXF_FEATURE_COUNT <= 64, "dxf_features is too narrow");

/* These mean something for a function alone, and never reach a module's flags. */
#define DXF_LOCAL_FEATURES (DXF_ONLY(USES_DERIVATIVES) | DXF_ONLY(REQUIRES_GROUP))

uint64_t dxf_features_to_bits(dxf_features features);
uint64_t dxf_features_to_module_flags(dxf_features features);
/* Both pass over bits that name nothing. */
dxf_features dxf_features_from_bits(uint64_t bits);
dxf_features dxf_features_from_module_flags(uint64_t module_flags);

/* The lowest shader model that has them all, or 0. */
uint32_t dxf_features_model(dxf_features features);

enum dxf_feature dxf_feature_index(const struct dxf_feature_info *info);

#endif
