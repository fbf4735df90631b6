#include "flags/opcodes.h"

#include "flags/stage_names.h"

/* Preview operations are numbered from bit 31. Their rows follow room for the others. */
#define PREVIEW_BIT DXF_BIT(31)
#define FIRST_PREVIEW_ROW 384
#define PREVIEW(number) (FIRST_PREVIEW_ROW + (number))

static const struct dxf_opcode opcodes[] = {
#define OP(number, name, model, library_model, stages, fact, form)                                 \
    [number] = {name,                                                                              \
                stages,                                                                            \
                DXF_VERSION(6, model),                                                             \
                DXF_VERSION(6, library_model),                                                     \
                DXF_FACT_##fact,                                                                   \
                DXF_FORM_##form},
#include "flags/opcodes.def"
};

const struct dxf_opcode *dxf_opcode_find(uint64_t number)
{
    if (number >= PREVIEW_BIT)
        number = PREVIEW(number - PREVIEW_BIT);
    else if (number >= FIRST_PREVIEW_ROW)
        return NULL;
    return number < DXF_COUNT(opcodes) && opcodes[number].name ? &opcodes[number] : NULL;
}
