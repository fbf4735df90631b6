/* Short names for stage bits, for the files that expand opcodes.def and effects.def. */
#ifndef DXF_FLAGS_STAGE_NAMES_H
#define DXF_FLAGS_STAGE_NAMES_H

#include "dxil/constants.h"

enum {
    ANY = DXF_ALL_STAGES,
    LIB = DXF_IN(LIBRARY),
    PS = DXF_IN(PIXEL),
    VS = DXF_IN(VERTEX),
    GS = DXF_IN(GEOMETRY),
    HS = DXF_IN(HULL),
    DS = DXF_IN(DOMAIN),
    CS = DXF_IN(COMPUTE),
    MS = DXF_IN(MESH),
    AS = DXF_IN(AMPLIFICATION),
    NODE = DXF_IN(NODE),
    RAYGEN = DXF_IN(RAY_GENERATION),
    INTERSECTION = DXF_IN(INTERSECTION),
    ANY_HIT = DXF_IN(ANY_HIT),
    CLOSEST_HIT = DXF_IN(CLOSEST_HIT),
    MISS_SHADER = DXF_IN(MISS),
    CALLABLE = DXF_IN(CALLABLE)
};

#endif
