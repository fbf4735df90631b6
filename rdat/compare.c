#include "rdat/compare.h"

#include "base/map.h"
#include "base/text.h"
#include "rdat/dump.h"

#define TEXT_LIMIT ((size_t)1 << 20)

/* Two records that stand for the same thing. */
struct pair {
    struct dxf_rdat_row declared, computed;
    const char *path; /* from the function, resource or subobject at the root; "" for that */
};

struct comparer {
    struct dxf_arena *arena;
    const struct dxf_rdat *declared, *computed;
    struct dxf_rdat_row root;
    DXF_VECTOR(struct pair) pending;
    dxf_rdat_differences found;
    size_t text_size;
};

static bool is_full(const struct comparer *comparer)
{
    return comparer->text_size > TEXT_LIMIT;
}

static void add(struct comparer *comparer, struct dxf_rdat_difference difference)
{
    if (is_full(comparer))
        return;
    comparer->text_size += strlen(difference.text);
    DXF_APPEND(comparer->arena, comparer->found, difference);
}

static void add_about_root(struct comparer *comparer, const char *rest, bool in_features)
{
    struct dxf_rdat_row root = comparer->root;
    bool is_function = root.part == DXF_PART_FUNCTIONS;
    const char *name =
        dxf_rdat_value(root, is_function ? DXF_RDAT_UNMANGLED_NAME : DXF_RDAT_NAME).string;
    const char *kind = dxf_rdat_layout(root.part)->record_name;
    const char *text = *name ? dxf_text_format(comparer->arena, "%s `%s`%s", kind, name, rest)
                             : dxf_text_format(comparer->arena, "%s %u%s", kind, root.index, rest);
    add(comparer,
        (struct dxf_rdat_difference){text, is_function && *name ? name : NULL, in_features});
}

static const char *path_to(struct dxf_arena *arena, const char *path, enum dxf_rdat_field_id field)
{
    const char *name = dxf_rdat_meaning(field)->name;
    struct dxf_writer text = {arena};
    dxf_writer_bytes(&text, path, strlen(path));
    dxf_writer_bytes(&text, ", ", 2);
    for (size_t i = 0; i <= strlen(name); i++)
        dxf_writer_bytes(&text, name[i] == '_' ? " " : &name[i], 1);
    return arena->failed ? "" : (const char *)text.bytes.at;
}

static const char *value_text(struct dxf_arena *arena, const struct dxf_rdat *rdat,
                              const struct dxf_rdat_value *value)
{
    const char *text = dxf_rdat_describe(arena, rdat, value).text;
    bool is_name = value->encoding == DXF_AS_STRING && !value->broken;
    return is_name ? dxf_text_format(arena, "`%s`", text) : text;
}

/* Whether a field's records are compared by content. Resources are roots of their own. */
static bool leads_on(const struct dxf_rdat_value *value)
{
    return value->table != DXF_PART_UNKNOWN && value->table != DXF_PART_RESOURCES;
}

static bool items_agree(const struct comparer *comparer, const struct dxf_rdat_value *declared,
                        const struct dxf_rdat_value *computed)
{
    bool agree = declared->count == computed->count;
    for (uint32_t i = 0; agree && i < computed->count; i++) {
        uint32_t has = dxf_rdat_item(declared, i);
        uint32_t wanted = dxf_rdat_item(computed, i);
        if (computed->encoding == DXF_AS_STRINGS)
            agree = strcmp(dxf_rdat_string(comparer->declared, has),
                           dxf_rdat_string(comparer->computed, wanted)) == 0;
        else if (leads_on(computed))
            agree = declared->table == computed->table &&
                    has < comparer->declared->parts[declared->table]->count;
        else
            agree = has == wanted;
    }
    return agree;
}

static bool values_agree(const struct comparer *comparer, const struct dxf_rdat_value *declared,
                         const struct dxf_rdat_value *computed)
{
    if (computed->encoding < DXF_AS_STRING)
        return declared->stored == computed->stored;
    return !declared->broken && strcmp(declared->string, computed->string) == 0 &&
           dxf_bytes_equal(declared->bytes, computed->bytes) &&
           items_agree(comparer, declared, computed);
}

static void compare_field(struct comparer *comparer, const struct pair *pair,
                          const struct dxf_rdat_slot *slot)
{
    struct dxf_arena *arena = comparer->arena;
    struct dxf_rdat_value declared = dxf_rdat_slot_value(pair->declared, slot);
    struct dxf_rdat_value computed = dxf_rdat_slot_value(pair->computed, slot);
    if (!values_agree(comparer, &declared, &computed)) {
        add_about_root(comparer,
                       dxf_text_format(arena, "%s: declared %s, computed %s",
                                       path_to(arena, pair->path, slot->field),
                                       value_text(arena, comparer->declared, &declared),
                                       value_text(arena, comparer->computed, &computed)),
                       slot->field == DXF_RDAT_FEATURES);
        return;
    }
    /* Last first, since the pending pairs are a stack. */
    for (uint32_t i = leads_on(&computed) ? computed.count : 0; i-- > 0;) {
        const char *path = path_to(arena, pair->path, slot->field);
        struct pair next = {
            dxf_rdat_row(comparer->declared, declared.table, dxf_rdat_item(&declared, i)),
            dxf_rdat_row(comparer->computed, computed.table, dxf_rdat_item(&computed, i)),
            computed.encoding == DXF_AS_RECORDS ? dxf_text_format(arena, "%s[%u]", path, i) : path};
        DXF_APPEND(arena, comparer->pending, next);
    }
}

/* A slot that only one of the two has follows from a kind or a stride that is reported itself. */
static void compare_pair(struct comparer *comparer, const struct pair *pair)
{
    const struct dxf_rdat_slot *slot = NULL;
    while (!is_full(comparer) && (slot = dxf_rdat_next_slot(pair->computed, slot))) {
        if (dxf_rdat_has_slot(pair->declared, slot))
            compare_field(comparer, pair, slot);
    }
}

static void compare_root(struct comparer *comparer, struct dxf_rdat_row declared,
                         struct dxf_rdat_row computed)
{
    comparer->root = computed.data ? computed : declared;
    if (!declared.data || !computed.data) {
        add_about_root(comparer,
                       computed.data ? " has no record" : " has a record, but is not in the code",
                       false);
        return;
    }
    DXF_APPEND(comparer->arena, comparer->pending, (struct pair){declared, computed, ""});
    while (comparer->pending.count) {
        struct pair pair = comparer->pending.at[--comparer->pending.count];
        compare_pair(comparer, &pair);
    }
}

static const char *name_of(const struct dxf_rdat *rdat, enum dxf_rdat_part part, uint32_t index)
{
    return dxf_rdat_value(dxf_rdat_row(rdat, part, index), DXF_RDAT_NAME).string;
}

/* Per computed record, the declared one of its name, or else the one in its place if no name
 * claims that; or DXF_NONE. Sets `claimed` per declared record. */
static uint32_t *match_records(const struct comparer *comparer, enum dxf_rdat_part part,
                               bool *claimed)
{
    uint32_t declared_count = comparer->declared->parts[part]->count;
    uint32_t computed_count = comparer->computed->parts[part]->count;
    uint32_t *matches = DXF_NEW(comparer->arena, uint32_t, computed_count);
    struct dxf_map by_name = {0};
    for (uint32_t i = 0; i < declared_count; i++) {
        const char *name = name_of(comparer->declared, part, i);
        dxf_map_intern(comparer->arena, &by_name, name, strlen(name), i);
    }
    for (uint32_t i = 0; matches && i < computed_count; i++) {
        const char *name = name_of(comparer->computed, part, i);
        uint32_t match = dxf_map_find(&by_name, name, strlen(name));
        matches[i] = match != DXF_NONE && !claimed[match] ? match : DXF_NONE;
        if (match != DXF_NONE)
            claimed[match] = true;
    }
    for (uint32_t i = 0; matches && i < DXF_MIN(declared_count, computed_count); i++) {
        if (matches[i] == DXF_NONE && !claimed[i]) {
            matches[i] = i;
            claimed[i] = true;
        }
    }
    return matches;
}

static void compare_table(struct comparer *comparer, enum dxf_rdat_part part)
{
    const struct dxf_rdat_section *declared = comparer->declared->parts[part];
    const struct dxf_rdat_section *computed = comparer->computed->parts[part];
    if (declared->count && computed->count && declared->stride != computed->stride)
        add(comparer, (struct dxf_rdat_difference){dxf_text_format(
                          comparer->arena, "table %s, record size: declared %u, computed %u",
                          dxf_rdat_layout(part)->name, declared->stride, computed->stride)});

    bool *claimed = DXF_NEW(comparer->arena, bool, declared->count);
    const uint32_t *matches = claimed ? match_records(comparer, part, claimed) : NULL;
    for (uint32_t i = 0; matches && i < computed->count && !is_full(comparer); i++)
        compare_root(comparer, dxf_rdat_row(comparer->declared, part, matches[i]),
                     dxf_rdat_row(comparer->computed, part, i));
    for (uint32_t i = 0; matches && i < declared->count && !is_full(comparer); i++) {
        if (!claimed[i])
            compare_root(comparer, dxf_rdat_row(comparer->declared, part, i),
                         dxf_rdat_row(comparer->computed, part, DXF_NONE));
    }
}

/* For order, sharing, padding and whatever no record refers to. */
static const char *first_differing_byte(const struct comparer *comparer)
{
    struct dxf_bytes declared = comparer->declared->bytes;
    struct dxf_bytes computed = comparer->computed->bytes;
    size_t at = 0;
    while (at < DXF_MIN(declared.size, computed.size) && declared.data[at] == computed.data[at])
        at++;
    return dxf_text_format(comparer->arena,
                           "the records agree, but are laid out otherwise from offset 0x%zx: "
                           "declared %zu bytes, computed %zu",
                           at, declared.size, computed.size);
}

dxf_rdat_differences dxf_rdat_compare(struct dxf_arena *arena, const struct dxf_rdat *declared,
                                      const struct dxf_rdat *computed)
{
    struct comparer comparer = {.arena = arena, .declared = declared, .computed = computed};
    if (dxf_bytes_equal(declared->bytes, computed->bytes))
        return comparer.found;
    compare_table(&comparer, DXF_PART_RESOURCES);
    compare_table(&comparer, DXF_PART_FUNCTIONS);
    compare_table(&comparer, DXF_PART_SUBOBJECTS);
    if (is_full(&comparer))
        DXF_APPEND(arena, comparer.found,
                   (struct dxf_rdat_difference){"more differs than can be listed"});
    if (!comparer.found.count)
        add(&comparer, (struct dxf_rdat_difference){first_differing_byte(&comparer)});
    return comparer.found;
}
