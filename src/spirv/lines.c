/* Source lines, from OpLine or from NonSemantic.Shader.DebugInfo. */
#include "spirv/analysis.h"

enum {
    DEBUG_SOURCE = 35,
    DEBUG_SOURCE_CONTINUED = 102,
    DEBUG_LINE = 103,
    DEBUG_NO_LINE = 104
};

static bool is_debug(const struct spv_instruction *instruction, uint32_t opcode)
{
    return instruction->traits & IS_DEBUG && instruction->opcode != OP_ExtInstImport &&
           spv_word(instruction, 4) == opcode;
}

/* A line holds until the next one, or the end of its block. */
static uint32_t *index_lines(const struct spv_module *module)
{
    uint32_t *lines = DXF_NEW(module->arena, uint32_t, module->instruction_count);
    for (uint32_t i = 1, line = 0; lines && i < module->instruction_count; i++) {
        const struct spv_instruction *instruction = &module->instructions[i];
        uint16_t opcode = instruction->opcode;
        if (opcode == OP_Line || is_debug(instruction, DEBUG_LINE))
            line = i;
        lines[i] = line;
        if (opcode == OP_NoLine || is_debug(instruction, DEBUG_NO_LINE) ||
            (opcode >= OP_Branch && opcode <= OP_Unreachable) || opcode == OP_FunctionEnd)
            line = 0;
    }
    return lines;
}

static const char *string_in(const struct spv_module *module, const struct spv_instruction *user,
                             uint32_t word)
{
    const struct spv_instruction *string = spv_operand(module, user, word);
    return string->opcode == OP_String ? spv_string(string, 2) : "";
}

static void append(struct dxf_writer *text, const char *part)
{
    dxf_writer_bytes(text, part, strlen(part));
}

/* The text that the module embeds for the file of a line. */
static struct dxf_bytes source_of(const struct spv_module *module,
                                  const struct spv_instruction *line)
{
    struct dxf_writer text = {.arena = module->arena};
    if (line->opcode != OP_Line) {
        const struct spv_instruction *at = spv_operand(module, line, 5);
        append(&text, is_debug(at, DEBUG_SOURCE) ? string_in(module, at, 6) : "");
        while (is_debug(++at, DEBUG_SOURCE_CONTINUED))
            append(&text, string_in(module, at, 5));
        return dxf_writer_result(&text);
    }
    for (const struct spv_instruction *at = module->instructions + 1; at < line; at++) {
        if (at->opcode != OP_Source || spv_word(at, 3) != spv_word(line, 1))
            continue;
        append(&text, spv_string(at, 4));
        while ((++at)->opcode == OP_SourceContinued)
            append(&text, spv_string(at, 1));
        break;
    }
    return dxf_writer_result(&text);
}

/* Compilers embed preprocessed text, in which `#line 12 "file"` numbers the line that follows. */
static bool read_directive(const char *at, const char *end, const char *file, uint32_t *number,
                           bool *is_in_file)
{
    static const char directive[] = "#line ";
    if ((size_t)(end - at) < sizeof directive || memcmp(at, directive, sizeof directive - 1) != 0)
        return false;
    *number = 0;
    for (at += sizeof directive - 1; at < end && *at >= '0' && *at <= '9'; at++)
        *number = *number * 10 + (uint32_t)(*at - '0');
    const char *quote = memchr(at, '"', (size_t)(end - at));
    size_t length = strlen(file);
    if (quote)
        *is_in_file = (size_t)(end - quote) > length + 1 && memcmp(quote + 1, file, length) == 0 &&
                      quote[length + 1] == '"';
    return true;
}

static const char *line_in(struct dxf_arena *arena, struct dxf_bytes source, const char *file,
                           uint32_t wanted)
{
    const char *found = NULL, *found_end = NULL;
    uint32_t number = 1;
    bool is_in_file = true;
    for (size_t offset = 0; offset < source.size;) {
        const char *at = (const char *)source.data + offset;
        const char *end = memchr(at, '\n', source.size - offset);
        end = end ? end : at + (source.size - offset);
        offset += (size_t)(end - at) + 1;
        /* The last match wins: glslang puts comments before its first directive. */
        if (!read_directive(at, end, file, &number, &is_in_file) && number++ == wanted &&
            is_in_file) {
            found = at;
            found_end = end > at && end[-1] == '\r' ? end - 1 : end;
        }
    }
    return found ? dxf_text_copy(arena, found, (size_t)(found_end - found)) : NULL;
}

void dxf_spv_locate(struct spv_analysis *analysis, const struct spv_instruction *instruction,
                    bool with_source, struct dxf_cause *cause)
{
    const struct spv_module *module = &analysis->module;
    if (!analysis->lines)
        analysis->lines = index_lines(module);
    if (!analysis->lines || !analysis->lines[spv_index(module, instruction)])
        return;
    const struct spv_instruction *line =
        &module->instructions[analysis->lines[spv_index(module, instruction)]];
    if (line->opcode == OP_Line) {
        cause->file = string_in(module, line, 1);
        cause->line = spv_word(line, 2);
        cause->column = spv_word(line, 3);
    } else {
        cause->file = string_in(module, spv_operand(module, line, 5), 5);
        dxf_spv_constant(spv_operand(module, line, 6), &cause->line);
        dxf_spv_constant(spv_operand(module, line, 8), &cause->column);
    }
    if (!with_source)
        return;
    if (analysis->source_file != cause->file) {
        analysis->source_file = cause->file;
        analysis->source = source_of(module, line);
    }
    cause->source_line = line_in(module->arena, analysis->source, cause->file, cause->line);
}
