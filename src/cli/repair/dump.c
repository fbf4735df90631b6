#include "cli/commands.h"
#include "cli/json.h"
#include "cli/repair/shared.h"
#include "cli/table.h"

static json_t *items_json(const struct dxf_rdat_field *field)
{
    json_t *items = json_array();
    for (size_t i = 0; i < field->count; i++)
        items = json_appended(items, field->strings ? json_text(field->strings[i])
                                                    : json_integer(field->numbers[i]));
    return items;
}

static json_t *bytes_json(struct dxf_bytes bytes)
{
    struct text digits = {0};
    for (size_t i = 0; i < bytes.size; i++)
        text_printf(&digits, "%02x", bytes.data[i]);
    json_t *string = digits.failed ? NULL : json_text(text_string(&digits));
    text_free(&digits);
    return string;
}

static json_t *field_json(const struct dxf_rdat_field *field)
{
    switch (field->type) {
    case DXF_FIELD_NUMBER:
        return json_integer((json_int_t)field->number);
    case DXF_FIELD_TEXT:
        return json_text(field->text);
    case DXF_FIELD_BITS:
        return json_with(json_with(json_object(), "bits", json_hex(field->number)), "names",
                         items_json(field));
    case DXF_FIELD_BYTES:
        return bytes_json(field->bytes);
    case DXF_FIELD_REFERENCES:
        return json_with(json_with(json_object(), "table", json_text(field->table)), "records",
                         items_json(field));
    case DXF_FIELD_BROKEN:
        return json_with(json_object(), "broken", json_hex(field->number));
    default:
        return items_json(field);
    }
}

static json_t *table_json(const struct dxf_rdat_table *table)
{
    json_t *object = json_with(json_object(), "name", json_text(table->name));
    object = json_with(object, "type", json_integer(table->type));
    object = json_with(object, "size", json_integer(table->size));
    if (!table->stride)
        return object;
    json_t *records = json_array();
    for (size_t i = 0; i < table->record_count; i++) {
        const struct dxf_rdat_record *record = &table->records[i];
        json_t *fields = json_object();
        for (size_t j = 0; j < record->field_count; j++)
            fields = json_with(fields, record->fields[j].name, field_json(&record->fields[j]));
        records = json_appended(records, fields);
    }
    return json_with(json_with(object, "stride", json_integer(table->stride)), "records", records);
}

static void add_json(struct text *out, const char *path, const struct dxf_rdat_dump *dump)
{
    json_t *tables = json_array();
    for (size_t i = 0; i < dump->table_count; i++)
        tables = json_appended(tables, table_json(&dump->tables[i]));
    json_t *object = json_with(json_object(), "schema", json_integer(1));
    json_add_line(out, json_with(json_with(object, "path", json_text(path)), "tables", tables));
}

static void add_table(struct text *out, bool color, const struct dxf_rdat_table *table)
{
    display_styled(out, color, STYLE_BOLD, table->name);
    if (table->stride)
        text_printf(out, " (type %u): %zu record%s of %u bytes\n", table->type, table->record_count,
                    plural(table->record_count), table->stride);
    else
        text_printf(out, " (type %u): %u bytes\n", table->type, table->size);

    struct table rows = {.color = color, .indent = 2};
    for (size_t i = 0; i < table->record_count; i++) {
        const struct dxf_rdat_record *record = &table->records[i];
        for (size_t j = 0; j < record->field_count; j++) {
            const struct dxf_rdat_field *field = &record->fields[j];
            if (j == 0)
                table_printf(&rows, STYLE_CYAN, "[%zu]", i);
            else
                table_cell(&rows, STYLE_PLAIN, "");
            table_cell(&rows, STYLE_DIM, field->name);
            table_cell(&rows, field->type == DXF_FIELD_BROKEN ? STYLE_RED : STYLE_PLAIN,
                       *field->text ? field->text : "\"\"");
            table_end_row(&rows);
        }
    }
    table_finish(&rows, out);
}

static enum exit_status dump_one(const struct single *single, const struct invocation *invocation)
{
    struct dxf_rdat_dump dump;
    struct dxf_error error;
    if (dxf_shader_dump_rdat(single->session.shader, &dump, &error) != DXF_OK)
        return refuse(single, &error);
    struct text out = {0};
    if (invocation->format == FORMAT_JSON)
        add_json(&out, text_string(&single->path), &dump);
    for (size_t i = 0; invocation->format == FORMAT_TEXT && i < dump.table_count; i++)
        add_table(&out, invocation->color, &dump.tables[i]);
    output_and_free(&out);
    return STATUS_CLEAN;
}

static enum exit_status run_dump(const struct invocation *invocation)
{
    return with_single(invocation, dump_one);
}

const struct command rdat_dump_command = {
    .name = "rdat dump",
    .operands = "FILE",
    .fewest_operands = 1,
    .most_operands = 1,
    .accepts = ACCEPTS_JSON,
    .summary = "Print the tables of a library's RDAT part",
    .details = "Print every table as the container holds it, right or wrong: resources, functions, "
               "subobjects, and the node and stage tables.",
    .examples = "dxflags rdat dump raytracing.dxil\n"
                "dxflags rdat dump --json raytracing.dxil",
    .run = run_dump,
};
