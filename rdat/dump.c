#include "rdat/dump.h"

#include "base/text.h"

#include <dxflags/tables.h>

#include <inttypes.h>

typedef DXF_VECTOR(const char *) word_list;

static const char *joined(struct dxf_arena *arena, const word_list *words, const char *separator)
{
    struct dxf_writer text = {arena};
    for (uint32_t i = 0; i < words->count; i++) {
        dxf_writer_bytes(&text, separator, i ? strlen(separator) : 0);
        dxf_writer_bytes(&text, words->at[i], strlen(words->at[i]));
    }
    dxf_writer_bytes(&text, "", 1);
    return words->count && !arena->failed ? (const char *)text.bytes.at : "none";
}

static const char *decimal(struct dxf_arena *arena, uint64_t number)
{
    return dxf_text_format(arena, "%" PRIu64, number);
}

static const char *stage_word(struct dxf_arena *arena, uint32_t stage)
{
    return dxf_stage_name(stage) ? dxf_stage_name(stage) : decimal(arena, stage);
}

static const char *bit_word(struct dxf_arena *arena, const struct dxf_rdat_value *value,
                            unsigned bit)
{
    const char *name = dxf_rdat_value_name(value->field, bit);
    if (value->encoding == DXF_AS_STAGES)
        name = dxf_stage_name(bit);
    else if (value->encoding == DXF_AS_FEATURES && dxf_feature_by_bit(bit))
        name = dxf_feature_by_bit(bit)->name;
    return name ? name : dxf_text_format(arena, "bit %u", bit);
}

static word_list bit_words(struct dxf_arena *arena, const struct dxf_rdat_value *value)
{
    word_list words = {0};
    uint32_t target = (uint32_t)value->stored;
    if (value->encoding == DXF_AS_TARGET) {
        DXF_APPEND(arena, words, stage_word(arena, DXF_TARGET_STAGE(target)));
        DXF_APPEND(arena, words,
                   dxf_text_format(arena, "%u.%u", target >> 4 & 0xFFF, DXF_MINOR(target)));
        return words;
    }
    for (uint64_t bits = value->stored; bits; bits &= bits - 1)
        DXF_APPEND(arena, words, bit_word(arena, value, dxf_lowest_bit(bits)));
    return words;
}

static void describe_bits(struct dxf_arena *arena, const struct dxf_rdat_value *value,
                          struct dxf_rdat_field *field)
{
    word_list words = bit_words(arena, value);
    field->type = DXF_FIELD_BITS;
    field->strings = words.at;
    field->count = words.count;
    field->text = joined(arena, &words, value->encoding == DXF_AS_TARGET ? " " : ", ");
    if (value->stored)
        field->text = dxf_text_format(arena, "0x%" PRIx64 " (%s)", value->stored, field->text);
}

static const char *item_word(struct dxf_arena *arena, const struct dxf_rdat *rdat,
                             const struct dxf_rdat_value *value, uint32_t item)
{
    if (value->encoding == DXF_AS_NUMBERS)
        return decimal(arena, item);
    if (value->encoding == DXF_AS_STRINGS)
        return dxf_rdat_string(rdat, item);
    const char *name = dxf_rdat_value(dxf_rdat_row(rdat, value->table, item), DXF_RDAT_NAME).string;
    return dxf_text_format(arena, "%s[%u]%s%s", dxf_rdat_layout(value->table)->name, item,
                           *name ? " " : "", name);
}

static void describe_items(struct dxf_arena *arena, const struct dxf_rdat *rdat,
                           const struct dxf_rdat_value *value, struct dxf_rdat_field *field)
{
    uint32_t *numbers = DXF_NEW(arena, uint32_t, value->count);
    word_list words = {0};
    for (uint32_t i = 0; numbers && i < value->count; i++) {
        numbers[i] = dxf_rdat_item(value, i);
        DXF_APPEND(arena, words, item_word(arena, rdat, value, numbers[i]));
    }
    field->text = joined(arena, &words, ", ");
    field->count = words.count;
    if (value->encoding == DXF_AS_STRINGS) {
        field->type = DXF_FIELD_STRINGS;
        field->strings = words.at;
    } else {
        field->type = value->encoding == DXF_AS_NUMBERS ? DXF_FIELD_NUMBERS : DXF_FIELD_REFERENCES;
        field->numbers = numbers;
        field->table =
            value->table == DXF_PART_UNKNOWN ? NULL : dxf_rdat_layout(value->table)->name;
    }
}

struct dxf_rdat_field dxf_rdat_describe(struct dxf_arena *arena, const struct dxf_rdat *rdat,
                                        const struct dxf_rdat_value *value)
{
    struct dxf_rdat_field field = {.name = dxf_rdat_meaning(value->field)->name,
                                   .type = DXF_FIELD_TEXT,
                                   .number = value->stored};
    if (value->broken) {
        field.type = DXF_FIELD_BROKEN;
        field.text =
            dxf_text_format(arena, "a reference to nothing (0x%" PRIx64 ")", value->stored);
        return field;
    }
    switch (value->encoding) {
    case DXF_AS_NUMBER:
        field.type = DXF_FIELD_NUMBER;
        field.text = decimal(arena, value->stored);
        break;
    case DXF_AS_CONSTANT:
        field.text = dxf_rdat_value_name(value->field, value->stored);
        field.text = field.text ? field.text : decimal(arena, value->stored);
        break;
    case DXF_AS_STAGE:
        field.text = stage_word(arena, (uint32_t)value->stored);
        break;
    case DXF_AS_FLAGS:
    case DXF_AS_FEATURES:
    case DXF_AS_STAGES:
    case DXF_AS_TARGET:
        describe_bits(arena, value, &field);
        break;
    case DXF_AS_STRING:
        field.text = value->string;
        break;
    case DXF_AS_BYTES:
        field.type = DXF_FIELD_BYTES;
        field.bytes = value->bytes;
        field.text = dxf_text_format(arena, "%zu bytes", value->bytes.size);
        break;
    default:
        describe_items(arena, rdat, value, &field);
    }
    return field;
}

static struct dxf_rdat_record dump_record(struct dxf_arena *arena, struct dxf_rdat_row row)
{
    struct dxf_rdat_field *fields =
        DXF_NEW(arena, struct dxf_rdat_field, dxf_rdat_layout(row.part)->slot_count);
    size_t count = 0;
    for (const struct dxf_rdat_slot *slot = NULL;
         fields && (slot = dxf_rdat_next_slot(row, slot));) {
        struct dxf_rdat_value value = dxf_rdat_slot_value(row, slot);
        fields[count++] = dxf_rdat_describe(arena, row.rdat, &value);
    }
    return (struct dxf_rdat_record){fields, count};
}

struct dxf_rdat_dump dxf_rdat_dump(struct dxf_arena *arena, const struct dxf_rdat *rdat)
{
    struct dxf_rdat_table *tables = DXF_NEW(arena, struct dxf_rdat_table, rdat->section_count);
    for (uint32_t i = 0; tables && i < rdat->section_count; i++) {
        const struct dxf_rdat_section *section = &rdat->sections[i];
        struct dxf_rdat_record *records = DXF_NEW(arena, struct dxf_rdat_record, section->count);
        for (uint32_t j = 0; records && j < section->count; j++)
            records[j] = dump_record(arena, dxf_rdat_row(rdat, section->part, j));
        tables[i] = (struct dxf_rdat_table){.name = dxf_rdat_layout(section->part)->name,
                                            .type = section->type,
                                            .size = section->size,
                                            .stride = section->stride,
                                            .records = records,
                                            .record_count = section->count};
    }
    return (struct dxf_rdat_dump){tables, rdat->section_count};
}
