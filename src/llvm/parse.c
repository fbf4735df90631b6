#include "llvm/parse.h"

#include "base/bytes.h"

#include <llvm-c/BitReader.h>
#include <llvm/Config/llvm-config.h>

/* Newer LLVMs refuse two things in DXIL's data layout: i8 aligned to 32 bits, and the misspelt
 * "f:64:64" of early releases. They get other text of the same length. */
enum {
    EDIT_LENGTH = 5
};
static const struct layout_edit {
    char stored[EDIT_LENGTH + 1], parsed[EDIT_LENGTH + 1];
} layout_edits[] = {{"i8:32", "i8:08"}, {"f:64:", "f64:0"}};

/* Writers store a character in 7 or 8 bits, or in 12: two chunks of a variable-width number. */
static const unsigned character_widths[] = {7, 8, 12};

static uint64_t encode(const char *text, unsigned width)
{
    uint64_t bits = 0;
    for (unsigned i = 0; text[i]; i++) {
        uint64_t character = (uint8_t)text[i];
        if (width == 12)
            character = (character & 0x1F) | 0x20 | character >> 5 << 6;
        bits |= character << i * width;
    }
    return bits;
}

/* Rewrites the first occurrence at any bit position. It needs no help from the stream reader, whose
 * second opinion this is. */
static void edit_layout(uint8_t *bitcode, size_t size, const struct layout_edit *edit)
{
    enum {
        FORMS = DXF_COUNT(character_widths)
    };
    uint64_t stored[FORMS], masks[FORMS];
    for (size_t form = 0; form < FORMS; form++) {
        stored[form] = encode(edit->stored, character_widths[form]);
        masks[form] = DXF_BIT(character_widths[form] * EDIT_LENGTH) - 1;
    }
    for (size_t position = 0; position / 8 + 9 <= size; position++) {
        uint8_t *at = bitcode + position / 8;
        unsigned shift = position % 8;
        uint64_t window = dxf_load64(at) >> shift | (uint64_t)at[8] << 1 << (63 - shift);
        for (size_t form = 0; form < FORMS; form++) {
            if ((window & masks[form]) != stored[form])
                continue;
            uint64_t changes = stored[form] ^ encode(edit->parsed, character_widths[form]);
            for (; changes; changes &= changes - 1) {
                unsigned bit = shift + dxf_lowest_bit(changes);
                at[bit / 8] ^= (uint8_t)(1U << bit % 8);
            }
            return;
        }
    }
}

void adapt_layout(uint8_t *bitcode, size_t size)
{
    for (size_t i = 0; i < DXF_COUNT(layout_edits); i++)
        edit_layout(bitcode, size, &layout_edits[i]);
}

void restore_layout(char *layout)
{
    for (size_t i = 0; i < DXF_COUNT(layout_edits); i++) {
        char *edited = strstr(layout, layout_edits[i].parsed);
        if (edited)
            memcpy(edited, layout_edits[i].stored, EDIT_LENGTH);
    }
}

LLVMContextRef create_context(LLVMDiagnosticHandler on_diagnostic)
{
    LLVMContextRef context = LLVMContextCreate();
#if LLVM_VERSION_MAJOR == 15 || LLVM_VERSION_MAJOR == 16
    LLVMContextSetOpaquePointers(context, false);
#endif
    LLVMContextSetDiagnosticHandler(context, on_diagnostic, NULL);
    return context;
}

LLVMModuleRef parse_module(LLVMContextRef context, struct dxf_bytes bitcode)
{
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange((const char *)bitcode.data, bitcode.size, "", false);
    LLVMModuleRef module = NULL;
    LLVMParseBitcodeInContext2(context, buffer, &module);
    LLVMDisposeMemoryBuffer(buffer);
    return module;
}
