#include "loader/shortcuts.h"

#include "loader/abbreviations.h"
#include "loader/body.h"

/* What LLVM's writer chooses. */
enum {
    CONSTANTS_ID_WIDTH = 4,
    METADATA_ID_WIDTH = 3,
    FUNCTION_ID_WIDTH = 4,
    SET_TYPE_INDEX = 0,
    INTEGER_INDEX = 1,
    INTEGER_CHUNK = 8
};

/* An unabbreviated record starts with its id, then its code and its count in chunks of 6 bits. */
#define CHUNK(id_width, index, value) ((uint64_t)(value) << ((id_width) + 6 * (index)))
#define MORE 0x20
#define HEAD(id_width, code, count)                                                                \
    (UNABBREVIATED_RECORD | CHUNK(id_width, 0, code) | CHUNK(id_width, 1, count))
#define HEAD_WIDTH(id_width) ((id_width) + 12)
#define HEAD_MASK(id_width) (DXF_BIT(HEAD_WIDTH(id_width)) - 1)

static bool is_one_field(const struct dxf_abbreviation *abbreviation, uint32_t code,
                         enum encoding encoding)
{
    return abbreviation->code == code && abbreviation->operand_count == 2 &&
           abbreviation->operands[1].encoding == encoding;
}

/* The bits of an integer type of up to 64; none for any other type. */
static uint64_t bits_of(const struct dxf_ir_type *type)
{
    return type->kind == DXF_TYPE_INTEGER && type->size <= 64 ? UINT64_MAX >> (64 - type->size) : 0;
}

uint32_t dxf_shortcut_constants(struct reader *reader, struct dxf_block *block, uint32_t type)
{
    const unsigned width = CONSTANTS_ID_WIDTH;
    const struct dxf_abbreviation *shared = block->shared;
    if (!reader->ir.values.at || block->id_width != width || block->shared_count <= INTEGER_INDEX ||
        !is_one_field(&shared[SET_TYPE_INDEX], CONSTANT_SET_TYPE, FIXED) ||
        !is_one_field(&shared[INTEGER_INDEX], CONSTANT_INTEGER, VARIABLE) ||
        shared[INTEGER_INDEX].short_form.width != INTEGER_CHUNK)
        return type;
    const struct dxf_short_form *set_type = &shared[SET_TYPE_INDEX].short_form;
    struct dxf_ir *ir = &reader->ir;
    struct dxf_ir_value *value = ir->values.at + ir->values.count;
    const struct dxf_ir_value *end = ir->values.at + ir->values.capacity;
    uint64_t type_bits = bits_of(&ir->types.at[type]), budget = reader->stream.budget;
    const uint64_t charge = DXF_ITEMS_PER_RECORD + 1;
    for (struct bits bits = bits_at(&reader->stream, block->position);
         value != end && budget >= charge; block->position = bits.position) {
        uint64_t window = bits_peek(&bits), id = window & (DXF_BIT(width) - 1);
        if (id == FIRST_ABBREVIATION + SET_TYPE_INDEX) {
            uint32_t next_type = (uint32_t)(window >> width) & set_type->masks[0];
            bits.position += width + set_type->width;
            if (next_type >= ir->types.count || bits.position > block->end)
                break;
            budget -= charge;
            type = next_type;
            type_bits = bits_of(&ir->types.at[type]);
            continue;
        }
        *value = (struct dxf_ir_value){.kind = DXF_VALUE_INTEGER, .type = type};
        if (id == FIRST_ABBREVIATION + INTEGER_INDEX && type_bits) {
            bits.position += width;
            value->bits = dxf_decode_signed(bits_variable(&bits, INTEGER_CHUNK)) & type_bits;
        } else if ((window & HEAD_MASK(width)) == HEAD(width, CONSTANT_NULL, 0) && type_bits) {
            bits.position += HEAD_WIDTH(width);
        } else if ((window & HEAD_MASK(width)) == HEAD(width, CONSTANT_UNDEF, 0)) {
            bits.position += HEAD_WIDTH(width);
            value->kind = DXF_VALUE_UNDEF;
        } else {
            break;
        }
        if (bits.position > block->end)
            break;
        budget -= id == UNABBREVIATED_RECORD ? 0 : charge;
        value++;
    }
    reader->stream.budget = budget;
    ir->values.count = (uint32_t)(value - ir->values.at);
    return type;
}

void dxf_shortcut_nodes(struct reader *reader, struct dxf_block *block)
{
    const unsigned width = METADATA_ID_WIDTH;
    const uint64_t count_bits = CHUNK(width, 1, MORE - 1);
    struct dxf_ir *ir = &reader->ir;
    if (!ir->nodes.at || block->id_width != width)
        return;
    struct dxf_ir_node *node = ir->nodes.at + ir->nodes.count;
    const struct dxf_ir_node *end = ir->nodes.at + ir->nodes.capacity;
    for (struct bits bits = bits_at(&reader->stream, block->position); node != end;
         node++, block->position = bits.position) {
        uint64_t head = bits_peek(&bits), window = head >> HEAD_WIDTH(width);
        bits.position += HEAD_WIDTH(width);
        if ((head & HEAD_MASK(width)) == HEAD(width, METADATA_VALUE, 2)) {
            uint64_t type = bits_variable6(&bits, &window);
            uint32_t value = (uint32_t)bits_variable6(&bits, &window);
            if (type >= ir->types.count || bits.position > block->end)
                break;
            reader->constants_needed = DXF_MAX(reader->constants_needed, (uint64_t)value + 1);
            *node = (struct dxf_ir_node){DXF_NODE_VALUE, {value, 0}};
        } else if ((head & HEAD_MASK(width) & ~count_bits) == HEAD(width, METADATA_NODE, 0)) {
            struct dxf_ir_span parts = {ir->references.count,
                                        (uint32_t)(head >> (width + 6)) & (MORE - 1)};
            if (parts.count > ir->references.capacity - parts.first)
                break;
            uint64_t needed = reader->nodes_needed;
            uint32_t *part = ir->references.at + parts.first;
            BITS_FOR_EACH_VARIABLE6(&bits, window, parts.count, field, {
                *part++ = (uint32_t)field - 1;
                needed = DXF_MAX(needed, (uint32_t)field);
            });
            if (bits.position > block->end)
                break;
            reader->nodes_needed = needed;
            ir->references.count += parts.count;
            *node = (struct dxf_ir_node){DXF_NODE_TUPLE, parts};
        } else {
            break;
        }
    }
    ir->nodes.count = (uint32_t)(node - ir->nodes.at);
}

/* False, with nothing added, unless the `count` fields from `bits` on are the type, the callee and
 * the arguments of a usual call. */
DXF_ALWAYS_INLINE bool take_call(struct body *body, struct bits *bits, uint64_t end, uint32_t count)
{
    struct reader *reader = body->reader;
    struct dxf_ir *ir = &reader->ir;
    const struct dxf_ir_value *values = ir->values.at;
    const uint32_t next = next_id(body), first_local = reader->module_value_count;
    const uint32_t shift = reader->local_value_shift;
    uint64_t window = bits_peek(bits);
    uint64_t type = bits_variable6(bits, &window);
    uint32_t callee = next - (uint32_t)bits_variable6(bits, &window);
    if (callee >= first_local || type >= ir->types.count ||
        values[callee].type != reader->type_details.at[type].pointer ||
        !reader->type_details.at[type].takes_only_values)
        return false;
    struct dxf_ir_span parts = ir->types.at[type].parts;
    const uint32_t *types = ir->references.at + parts.first;
    uint32_t result = ir->types.at[*types].kind == DXF_TYPE_VOID ? DXF_NONE : *types;
    if (count != parts.count + 1 || parts.count > ir->references.capacity - ir->references.count ||
        (result == DXF_NONE && is_debug_intrinsic(ir, callee)))
        return false;

    uint32_t *operand = ir->references.at + ir->references.count;
    window = bits_peek(bits);
    BITS_FOR_EACH_VARIABLE6(bits, window, parts.count - 1, field, {
        uint32_t id = next - (uint32_t)field;
        *operand = id < first_local ? id : id + shift;
        if (!DXF_LIKELY(id < next && values[*operand++].type == *++types))
            return false;
    });
    if (bits->position > end)
        return false;
    *operand = callee;
    body->first_operand = ir->references.count;
    body->operand_count = parts.count;
    ir->references.count += parts.count;
    add_result(body, DXF_IR_CALL, result);
    return true;
}

void dxf_shortcut_calls(struct body *body, struct dxf_block *block)
{
    /* Two chunks of code, one of count, one of attributes, and four of flags. */
    const unsigned width = FUNCTION_ID_WIDTH, head_width = width + 8 * 6;
    const uint64_t head = UNABBREVIATED_RECORD | CHUNK(width, 0, MORE | FUNCTION_CALL % MORE) |
                          CHUNK(width, 1, FUNCTION_CALL / MORE) | CHUNK(width, 4, MORE) |
                          CHUNK(width, 5, MORE) | CHUNK(width, 6, MORE) |
                          CHUNK(width, 7, CALL_HAS_TYPE >> 15);
    const uint64_t head_mask =
        DXF_BIT(head_width) - 1 - CHUNK(width, 2, MORE - 1) - CHUNK(width, 3, MORE - 1);
    const struct dxf_ir *ir = &body->reader->ir;
    struct bits bits = bits_at(&body->reader->stream, block->position);
    for (uint64_t window; ((window = bits_peek(&bits)) & head_mask) == head;
         block->position = bits.position) {
        bits.position += head_width;
        if (block->id_width != width || ir->values.count == ir->values.capacity ||
            ir->instructions.count == ir->instructions.capacity ||
            !take_call(body, &bits, block->end,
                       (uint32_t)(window >> (width + 12) & (MORE - 1)) - 2))
            return;
    }
}
