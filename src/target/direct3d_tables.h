/* Direct3D's fields and features, for the files that implement direct3d.h. */
#ifndef DXF_TARGET_DIRECT3D_TABLES_H
#define DXF_TARGET_DIRECT3D_TABLES_H

#include "target/direct3d.h"

/* Outside MSVC, d3d12.h needs this first. */
#include <unknwn.h>

#include <directx/d3d12.h>

#include <dxflags/d3d12.h>

enum dxf_field_id {
#define ROW(pointer, structure, member, kind) FIELD_##member,
    DXF_D3D12_FIELDS(ROW)
#undef ROW
    /* Also stands for no field. */
    FIELD_COUNT
};

/* How d3d12.h encodes a value, and so how it is read and shown. */
enum dxf_value_kind {
    VALUE_SWITCH,     /* a BOOL */
    VALUE_DIGIT,      /* tier 2 is 2 */
    VALUE_TENTHS,     /* tier 1.1 is 11 */
    VALUE_HUNDREDTHS, /* tier 0.9 is 90 */
    VALUE_LANES,
    VALUE_LEVEL, /* 12_1 is 0xc100 */
    VALUE_MODEL  /* 6.5 is 0x65 */
};

/* What a waiver gives a field that it names with no value. It guarantees no other field. */
#define ANY_VALUE UINT32_MAX

struct dxf_field {
    struct dxf_d3d12_field name;
    enum dxf_value_kind kind;
};
extern const struct dxf_field dxf_fields[FIELD_COUNT];

struct dxf_threshold {
    enum dxf_field_id field;
    uint32_t minimum; /* 0 if there is no threshold */
};

struct dxf_feature_fields {
    const char *name;
    struct dxf_threshold any_of[2];
    const char *hint; /* if every device accepts the feature: what a lower value means */
};
extern const struct dxf_feature_fields dxf_feature_fields[];
extern const size_t dxf_feature_fields_count;

/* A device that reaches `premise` reaches `result`. */
struct dxf_guarantee {
    struct dxf_threshold premise, result;
};
extern const struct dxf_guarantee dxf_guarantees[];
extern const size_t dxf_guarantee_count;

#endif
