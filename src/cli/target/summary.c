#include "cli/target/summary.h"

#include "cli/json.h"
#include "cli/table.h"

#include <stdlib.h>
#include <string.h>

/* When a device must have a requirement. */
enum occasion {
    ALWAYS,
    WITH_SUBOBJECT,
    POSSIBLY
};

static const struct {
    const char *json, *heading;
} occasions[] = {
    [ALWAYS] = {"always", "Required:"},
    [WITH_SUBOBJECT] = {"subobject", "Required once a subobject or a root signature is used:"},
    [POSSIBLY] = {"possible", "Possibly required, depending on what is bound or linked:"},
};

/* A visit gives a byte that is 1 for a damaged shader, the path, and then for each requirement one
 * of these and its name. Strings end in a NUL. */
struct record {
    uint32_t occasion, kind, value, is_needed;
};

struct summary_row {
    struct record key;
    struct text name, example;
    size_t shaders, needed_by;
    size_t last_shader, last_needed_by; /* so that a shader counts once */
};

void summary_visit(const struct dxf_report *report, const char *path, struct text *result)
{
    char damaged = (char)report->damaged;
    text_add(result, &damaged, 1);
    text_add(result, path, strlen(path) + 1);
    for (struct dxf_demands demands = {report}; !damaged && dxf_demands_next(&demands);) {
        const struct dxf_requirement *requirement = demands.requirement;
        uint32_t value = DXF_MAX(requirement->declared, requirement->needed);
        struct record record = {
            .occasion = !value                                       ? POSSIBLY
                        : demands.scope->kind == DXF_SCOPE_SUBOBJECT ? WITH_SUBOBJECT
                                                                     : ALWAYS,
            .kind = requirement->kind,
            .value = value,
            .is_needed = value && requirement->needed == value,
        };
        text_add(result, &record, sizeof record);
        text_add(result, requirement->name, strlen(requirement->name) + 1);
    }
}

/* The shader model or the SPIR-V version leads its API's rows, the highest first. */
static int compare(struct record key, const char *name, const struct summary_row *row)
{
    static const int ranks[] = {
        [DXF_KIND_SHADER_MODEL] = 1,   [DXF_KIND_FEATURE] = 2,    [DXF_KIND_WAVE_SIZE] = 3,
        [DXF_KIND_SPIRV_VERSION] = 4,  [DXF_KIND_CAPABILITY] = 5, [DXF_KIND_EXTENSION] = 6,
        [DXF_KIND_DEVICE_FEATURE] = 7,
    };
    if (key.occasion != row->key.occasion)
        return key.occasion < row->key.occasion ? -1 : 1;
    if (key.kind != row->key.kind)
        return ranks[key.kind] - ranks[row->key.kind];
    int order = strcmp(name, text_string(&row->name));
    return order ? order : (key.value < row->key.value) - (key.value > row->key.value);
}

/* The row for `key`, new if need be; NULL when memory ran out. */
static struct summary_row *find_row(struct summary *summary, struct record key, const char *name)
{
    size_t first = 0;
    for (size_t end = summary->row_count; first < end;) {
        size_t middle = first + (end - first) / 2;
        int order = compare(key, name, &summary->rows[middle]);
        if (order == 0)
            return &summary->rows[middle];
        if (order > 0)
            first = middle + 1;
        else
            end = middle;
    }
    struct summary_row *rows = realloc(summary->rows, (summary->row_count + 1) * sizeof *rows);
    if (!rows)
        return NULL;
    memmove(rows + first + 1, rows + first, (summary->row_count++ - first) * sizeof *rows);
    summary->rows = rows;
    rows[first] = (struct summary_row){key};
    text_add_string(&rows[first].name, name);
    return &rows[first];
}

static void count(struct summary_row *row, size_t shader, const char *path, bool is_needed)
{
    /* A shader that needs it is a better example than one that only declares it. */
    if (row->shaders == 0 || (is_needed && row->needed_by == 0)) {
        text_truncate(&row->example, 0);
        text_add_string(&row->example, path);
    }
    row->shaders += row->last_shader != shader;
    row->last_shader = shader;
    if (is_needed) {
        row->needed_by += row->last_needed_by != shader;
        row->last_needed_by = shader;
    }
}

bool summary_commit(struct summary *summary, const char *bytes, size_t size)
{
    if (size == 0)
        return true;
    summary->shaders++;
    summary->damaged += (size_t)bytes[0];
    const char *path = bytes + 1;
    for (const char *at = path + strlen(path) + 1; at < bytes + size; at += strlen(at) + 1) {
        struct record record;
        memcpy(&record, at, sizeof record);
        at += sizeof record;
        struct summary_row *row = find_row(summary, record, at);
        if (!row)
            return false;
        count(row, summary->shaders, path, record.is_needed);
        if (row->name.failed || row->example.failed)
            return false;
    }
    return true;
}

static struct dxf_requirement requirement_of(const struct summary_row *row)
{
    return (struct dxf_requirement){text_string(&row->name), (enum dxf_kind)row->key.kind,
                                    .declared = row->key.value};
}

/* NULL for a requirement that is either there or not. */
static const char *level_text(const struct summary_row *row, char text[DXF_VALUE_TEXT_SIZE])
{
    enum dxf_kind kind = (enum dxf_kind)row->key.kind;
    bool has_levels = kind == DXF_KIND_SHADER_MODEL || kind == DXF_KIND_WAVE_SIZE ||
                      kind == DXF_KIND_SPIRV_VERSION;
    return has_levels && row->key.value ? dxf_value_text(kind, row->key.value, text) : NULL;
}

static bool is_vulkan(const struct summary_row *row)
{
    return row->key.kind >= DXF_KIND_CAPABILITY;
}

static json_t *query_json(const struct dxf_query *query)
{
    json_t *prerequisites = json_array();
    for (const char *const *name = query->prerequisites; *name; name++)
        prerequisites = json_appended(prerequisites, json_string(*name));
    return json_pack("{s:s?, s:I, s:o, s:b, s:s}", "field", *query->field ? query->field : NULL,
                     "minimum", (json_int_t)query->minimum, "prerequisites", prerequisites, "hint",
                     query->is_hint, "text", query->text);
}

static json_t *row_json(const struct summary_row *row)
{
    struct dxf_requirement requirement = requirement_of(row);
    struct dxf_query query;
    json_t *queries = json_array();
    for (size_t i = 0; dxf_query_at(&requirement, i, &query); i++)
        queries = json_appended(queries, query_json(&query));
    char level[DXF_VALUE_TEXT_SIZE];
    return json_pack("{s:o, s:s?, s:s, s:s, s:I, s:I, s:o, s:o}", "feature",
                     json_text(requirement.name), "value", level_text(row, level), "api",
                     is_vulkan(row) ? "vulkan" : "d3d12", "when", occasions[row->key.occasion].json,
                     "shaders", (json_int_t)row->shaders, "needed_by", (json_int_t)row->needed_by,
                     "example", json_text(text_string(&row->example)), "queries", queries);
}

static json_t *summary_json(const struct summary *summary)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < summary->row_count; i++)
        rows = json_appended(rows, row_json(&summary->rows[i]));
    return json_pack("{s:i, s:I, s:I, s:o}", "schema", 1, "shaders", (json_int_t)summary->shaders,
                     "damaged", (json_int_t)summary->damaged, "requirements", rows);
}

static void add_row(struct table *table, const struct summary_row *row)
{
    struct dxf_requirement requirement = requirement_of(row);
    char text[DXF_VALUE_TEXT_SIZE];
    const char *level = level_text(row, text);
    table_printf(table, STYLE_PLAIN, "%s%s%s", requirement.name, level ? " " : "",
                 level ? level : "");
    table_printf(table, STYLE_PLAIN, "%zu", row->shaders);
    table_printf(table, STYLE_PLAIN, "%zu", row->needed_by);
    table_cell(table, STYLE_PLAIN, text_string(&row->example));
    table_end_row(table);

    struct dxf_query query;
    size_t count = 0;
    for (; dxf_query_at(&requirement, count, &query); count++) {
        table_printf(table, STYLE_DIM, "    %s%s", count ? "or " : "", query.text);
        table_end_row(table);
    }
    if (count == 0) {
        table_printf(table, STYLE_DIM, "    %s",
                     is_vulkan(row) ? "Vulkan does not allow it" : "there is no field to query");
        table_end_row(table);
    }
}

void summary_finish(const struct summary *summary, enum output_format format, struct text *out)
{
    if (format == FORMAT_JSON) {
        json_add_line(out, summary_json(summary));
        return;
    }
    size_t read = summary->shaders - summary->damaged;
    text_printf(out, "The minimum spec of %zu shader%s\n", read, plural(read));
    if (summary->damaged)
        text_printf(out, "It leaves out %zu damaged shader%s.\n", summary->damaged,
                    plural(summary->damaged));
    for (size_t i = 0; i < summary->row_count;) {
        uint32_t occasion = summary->rows[i].key.occasion;
        struct table table = {.indent = 2};
        text_printf(out, "\n%s\n", occasions[occasion].heading);
        table_heading(&table, "requirement\tshaders\tneeded by\texample");
        for (; i < summary->row_count && summary->rows[i].key.occasion == occasion; i++)
            add_row(&table, &summary->rows[i]);
        table_finish(&table, out);
    }
}

void summary_free(struct summary *summary)
{
    for (size_t i = 0; i < summary->row_count; i++) {
        text_free(&summary->rows[i].name);
        text_free(&summary->rows[i].example);
    }
    free(summary->rows);
}
