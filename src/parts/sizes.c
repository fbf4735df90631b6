#include "parts/sizes.h"

#include "dxil/constants.h"

/* In bytes. The size is a multiple of the alignment. */
struct extent {
    uint32_t size, alignment;
};

/* What a data layout string says, in bytes. Widths go by their logarithm: i1, i8, i16, i32, i64. */
enum {
    WIDTH_COUNT = 5
};
struct data_layout {
    uint32_t integer_alignments[WIDTH_COUNT], float_alignments[WIDTH_COUNT];
    struct extent pointer;
};

static unsigned width_class(uint32_t bits)
{
    return (unsigned)((bits > 1) + (bits > 8) + (bits > 16) + (bits > 32));
}

/* Also steps over the colon that follows. */
static uint32_t read_number(const char **text)
{
    uint32_t number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text)
        number = number * 10 + (uint32_t)(**text - '0');
    *text += **text == ':';
    return number;
}

static struct data_layout read_data_layout(const char *text)
{
    struct data_layout layout = {{1, 1, 2, 4, 4}, {1, 1, 2, 4, 8}, {8, 8}}; /* LLVM's defaults */
    while (*text) {
        char letter = *text++;
        uint32_t subject = read_number(&text);
        uint32_t first = read_number(&text) / 8;
        uint32_t second = read_number(&text) / 8;
        if (letter == 'i' && first && subject <= 64)
            layout.integer_alignments[width_class(subject)] = first;
        else if (letter == 'f' && first && subject <= 64)
            layout.float_alignments[width_class(subject)] = first;
        else if (letter == 'p' && second && subject == 0)
            layout.pointer = (struct extent){first, second};
        text += strcspn(text, "-");
        text += *text == '-';
    }
    return layout;
}

static uint32_t round_up(uint32_t size, uint32_t alignment)
{
    return size + (alignment - size % alignment) % alignment;
}

static struct extent scalar_extent(const uint32_t alignments[WIDTH_COUNT], uint32_t bits)
{
    uint32_t alignment = alignments[width_class(bits)];
    return (struct extent){round_up((bits + 7) / 8, alignment), alignment};
}

static struct extent struct_extent(const struct dxf_ir *ir, const struct dxf_ir_type *type,
                                   const struct extent *extents)
{
    struct extent whole = {0, 1};
    for (uint32_t i = 0; i < type->parts.count; i++) {
        struct extent field = extents[dxf_ir_part(ir, type->parts, i)];
        uint32_t alignment = type->packed ? 1 : field.alignment;
        whole.size = round_up(whole.size, alignment) + field.size;
        whole.alignment = DXF_MAX(whole.alignment, alignment);
    }
    whole.size = round_up(whole.size, whole.alignment);
    return whole;
}

static struct extent type_extent(const struct dxf_ir *ir, const struct data_layout *layout,
                                 const struct dxf_ir_type *type, const struct extent *extents)
{
    switch (type->kind) {
    case DXF_TYPE_HALF:
        return scalar_extent(layout->float_alignments, 16);
    case DXF_TYPE_FLOAT:
        return scalar_extent(layout->float_alignments, 32);
    case DXF_TYPE_DOUBLE:
        return scalar_extent(layout->float_alignments, 64);
    case DXF_TYPE_INTEGER:
        return scalar_extent(layout->integer_alignments, type->size);
    case DXF_TYPE_POINTER:
        return layout->pointer;
    case DXF_TYPE_ARRAY:
    case DXF_TYPE_VECTOR: { /* DXC, unlike LLVM, lays a vector out as an array */
        struct extent element = extents[dxf_ir_part(ir, type->parts, 0)];
        return (struct extent){element.size * type->size, element.alignment};
    }
    case DXF_TYPE_STRUCT:
        return struct_extent(ir, type, extents);
    default:
        return (struct extent){0, 1};
    }
}

static const struct extent *type_extents(struct dxf_arena *arena, const struct dxf_ir *ir)
{
    struct data_layout layout = read_data_layout(dxf_ir_string(ir, ir->data_layout));
    struct extent *extents = DXF_NEW(arena, struct extent, ir->types.count);
    for (uint32_t i = 0; extents && i < ir->types.count; i++)
        extents[i] = type_extent(ir, &layout, &ir->types.at[i], extents);
    return extents;
}

uint32_t *dxf_group_shared_sizes(struct dxf_arena *arena, const struct dxf_ir *ir)
{
    uint32_t *sizes = DXF_NEW(arena, uint32_t, ir->globals.count);
    const struct extent *extents = NULL;
    for (uint32_t i = 0; sizes && i < ir->globals.count; i++) {
        if (ir->globals.at[i].address_space != DXF_GROUP_SHARED_ADDRESS_SPACE)
            continue;
        if (!extents && !(extents = type_extents(arena, ir)))
            return NULL;
        sizes[i] = extents[ir->globals.at[i].value_type].size;
    }
    return sizes;
}
