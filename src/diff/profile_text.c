/* A profile as text. docs/diff.md describes it, and whatever was once written must stay readable.
 */
#include "base/error.h"
#include "diff/kinds.h"
#include "diff/profile.h"
#include "spirv/spirv.h"

#include <dxflags/tables.h>

static const char *const format_words[] = {
    [DXF_FORMAT_DXIL] = "dxil",
    [DXF_FORMAT_DXBC] = "dxbc",
    [DXF_FORMAT_ROOT_SIGNATURE] = "root-signature",
    [DXF_FORMAT_SPIRV] = "spirv",
};

static const char *const scope_words[] = {
    [DXF_SCOPE_FUNCTION] = "function",
    [DXF_SCOPE_SUBOBJECT] = "subobject",
};

/* What the words after a row's values start with. A rule's is by `in_force`, then by `raises`. */
static const char *const rule_signs[2][2] = {{"!-", "!+"}, {"-", "+"}};
#define LABEL_SIGN "="

/* Rules are compared each with each, and the usual validator line is copied for every shader. */
enum {
    MOST_RULES_IN_A_ROW = 256,
    LONGEST_RULE_LIST = 4096
};

static void write_values(struct dxf_writer *out, const struct dxf_row *row)
{
    enum dxf_value_form form = dxf_kinds[row->kind].form;
    bool agree = row->declared == row->expected && row->declared == row->needed;
    if (agree && form == DXF_FORM_FLAG && row->declared)
        return;
    const uint32_t values[] = {row->declared, row->expected, row->needed};
    for (size_t i = 0; i < (agree ? 1 : DXF_COUNT(values)); i++) {
        dxf_write_text(out, i ? "/" : " ");
        dxf_value_write(out, form, values[i]);
    }
}

static void write_row(struct dxf_writer *out, const char *indent, const struct dxf_row *row)
{
    dxf_write_text(out, indent);
    dxf_write_text(out, dxf_kinds[row->kind].word);
    if (!dxf_kinds[row->kind].name)
        dxf_write_word(out, " ", row->name);
    write_values(out, row);
    for (uint32_t i = 0; i < row->rules.count; i++) {
        const struct dxf_row_rule *rule = &row->rules.at[i];
        dxf_write_text(out, " ");
        dxf_write_word(out, rule_signs[rule->in_force][rule->raises], rule->id);
        if (rule->stages) {
            dxf_write_text(out, " ");
            dxf_value_write(out, DXF_FORM_MASK, rule->stages);
        }
    }
    if (row->label)
        dxf_write_word(out, " " LABEL_SIGN, row->label);
    dxf_write_text(out, "\n");
}

static void write_context(struct dxf_writer *out, const struct dxf_rule_context *context)
{
    dxf_write_text(out, DXF_INDENT DXF_VALIDATOR_WORD " ");
    dxf_value_write(out, DXF_FORM_VERSION, context->validator);
    for (uint32_t i = 0; i < context->release_rules.count; i++)
        dxf_write_word(out, " ", context->release_rules.at[i]);
    dxf_write_text(out, "\n");
}

static void write_scope_line(struct dxf_writer *out, const struct dxf_profile_scope *scope)
{
    dxf_write_text(out, DXF_INDENT);
    dxf_write_text(out, scope_words[scope->kind]);
    dxf_write_word(out, " ", scope->display_name);
    dxf_write_word(out, " ", scope->type);
    if (strcmp(scope->name, scope->display_name) != 0)
        dxf_write_word(out, " ", scope->name);
    dxf_write_text(out, "\n");
}

const char *dxf_profile_write(struct dxf_arena *arena, const struct dxf_parsed_profile *profile)
{
    const size_t usual_size = 512;
    struct dxf_writer out = {.arena = arena};
    if (arena->failed || !DXF_RESERVE(arena, out.bytes, usual_size))
        return "";
    dxf_write_text(&out, format_words[profile->format]);
    if (*profile->scopes.at[0].type)
        dxf_write_word(&out, " ", profile->scopes.at[0].type);
    dxf_write_text(&out, "\n");
    if (profile->format == DXF_FORMAT_DXIL)
        write_context(&out, &profile->context);
    for (uint32_t i = 0; i < profile->scopes.count; i++) {
        const struct dxf_profile_scope *scope = &profile->scopes.at[i];
        if (i)
            write_scope_line(&out, scope);
        for (uint32_t j = 0; j < scope->rows.count; j++)
            write_row(&out, i ? DXF_INDENT DXF_INDENT : DXF_INDENT, &scope->rows.at[j]);
    }
    dxf_writer_bytes(&out, "", 1);
    return arena->failed ? "" : (const char *)out.bytes.at;
}

static bool end_line(struct dxf_words *words)
{
    return words->arena->failed ? DXF_NO_MEMORY(words->error) : dxf_words_end_line(words);
}

/* One value, or three with slashes between them. */
static bool read_values(const char *text, struct dxf_row *row)
{
    enum dxf_value_form form = dxf_kinds[row->kind].form;
    if (!dxf_value_read(&text, form, &row->declared))
        return false;
    row->expected = row->needed = row->declared;
    return !*text || (*text++ == '/' && dxf_value_read(&text, form, &row->expected) &&
                      *text++ == '/' && dxf_value_read(&text, form, &row->needed) && !*text);
}

/* Today's spelling: Khronos renames a capability when it promotes it. An unknown name is kept, for
 * the lock may be from a release that knows more. */
static const char *current_name(enum dxf_kind kind, const char *name)
{
    const char *known = NULL;
    if (kind == DXF_KIND_FEATURE) {
        const struct dxf_feature_info *feature = dxf_feature_find(name);
        known = feature ? feature->name : NULL;
    } else if (kind == DXF_KIND_CAPABILITY || kind == DXF_KIND_EXTENSION) {
        known = dxf_spirv_requirement_name(name);
    }
    return known ? known : name;
}

/* The rest of `word`, if it starts with `sign` and has more. */
static const char *after_sign(const char *word, const char *sign)
{
    return dxf_text_starts_with(word, sign) && word[strlen(sign)] ? word + strlen(sign) : NULL;
}

static bool read_trailing_word(struct dxf_arena *arena, const char *word, struct dxf_row *row)
{
    for (unsigned in_force = 0; in_force < 2; in_force++) {
        for (unsigned raises = 0; raises < 2; raises++) {
            const char *id = after_sign(word, rule_signs[in_force][raises]);
            if (id) {
                DXF_APPEND(arena, row->rules, (struct dxf_row_rule){id, raises, in_force});
                return true;
            }
        }
    }
    if (row->kind == DXF_KIND_STAGES && row->rules.count && *word == '0') {
        uint32_t *stages = &row->rules.at[row->rules.count - 1].stages;
        return dxf_value_read(&word, DXF_FORM_MASK, stages) && !*word;
    }
    row->label = after_sign(word, LABEL_SIGN);
    return row->label != NULL;
}

static bool read_row(struct dxf_words *words, enum dxf_kind kind, struct dxf_profile_scope *scope)
{
    const struct dxf_kind_info *info = &dxf_kinds[kind];
    const char *name = info->name ? info->name : dxf_words_required(words, "a name");
    if (!name)
        return false;
    struct dxf_row row = {kind, current_name(kind, name), .declared = 1, .expected = 1,
                          .needed = 1};
    const char *word = dxf_words_optional(words);
    if (info->form != DXF_FORM_FLAG || (word && *word >= '0' && *word <= '9')) {
        if (!word || !read_values(word, &row))
            return dxf_words_fail(words, "'%s' is no value for %s", word ? word : "", name);
        word = dxf_words_optional(words);
    }
    for (; word; word = dxf_words_optional(words)) {
        if (!read_trailing_word(words->arena, word, &row))
            return dxf_words_fail(words, "unexpected '%s'", word);
        if (row.rules.count > MOST_RULES_IN_A_ROW)
            return dxf_words_fail(words, "over the limit of %d rules", MOST_RULES_IN_A_ROW);
    }
    DXF_APPEND(words->arena, scope->rows, row);
    return end_line(words);
}

static bool read_scope_line(struct dxf_words *words, enum dxf_scope_kind kind,
                            struct dxf_parsed_profile *profile)
{
    struct dxf_profile_scope scope = {.kind = kind};
    scope.display_name = dxf_words_required(words, "a name");
    scope.type = dxf_words_required(words, "a stage or a kind of subobject");
    const char *name = dxf_words_optional(words);
    scope.name = name ? name : scope.display_name;
    DXF_APPEND(words->arena, profile->scopes, scope);
    return end_line(words);
}

bool dxf_rule_context_read(struct dxf_words *words, struct dxf_rule_context *out)
{
    *out = (struct dxf_rule_context){0};
    const char *version = dxf_words_optional(words);
    if (!version || !dxf_value_read(&version, DXF_FORM_VERSION, &out->validator) || *version)
        return dxf_words_fail(words, "expected a validator version such as 1.8");
    size_t size = 0;
    for (const char *id; (id = dxf_words_optional(words)) != NULL;) {
        size += strlen(id) + 1;
        if (size > LONGEST_RULE_LIST)
            return dxf_words_fail(words, "over the limit of %d bytes of rules", LONGEST_RULE_LIST);
        DXF_APPEND(words->arena, out->release_rules, id);
    }
    return end_line(words);
}

/* False on an error, and on a line that is not part of a profile. */
static bool read_body_line(struct dxf_words *words, struct dxf_parsed_profile *profile)
{
    for (enum dxf_kind kind = 0; kind < DXF_KIND_COUNT; kind++) {
        if (dxf_words_accept(words, dxf_kinds[kind].word))
            return read_row(words, kind, &profile->scopes.at[profile->scopes.count - 1]);
    }
    for (enum dxf_scope_kind kind = DXF_SCOPE_FUNCTION; kind < DXF_COUNT(scope_words); kind++) {
        if (dxf_words_accept(words, scope_words[kind]))
            return read_scope_line(words, kind, profile);
    }
    return false;
}

static bool read_heading(struct dxf_words *words, struct dxf_parsed_profile *profile)
{
    while (!dxf_words_accept(words, format_words[profile->format])) {
        if (++profile->format == DXF_COUNT(format_words))
            return dxf_words_fail(words, "expected a format such as dxil or spirv");
    }
    const char *stage = dxf_words_optional(words);
    struct dxf_profile_scope module = {DXF_SCOPE_MODULE, "", "", stage ? stage : ""};
    return DXF_PUSH(words->arena, profile->scopes, module) ? end_line(words)
                                                           : DXF_NO_MEMORY(words->error);
}

bool dxf_profile_read(struct dxf_words *words, const struct dxf_rule_context *usual,
                      struct dxf_parsed_profile *out)
{
    *out = (struct dxf_parsed_profile){0};
    if (!read_heading(words, out))
        return false;
    if (out->format == DXF_FORMAT_DXIL) {
        out->context = *usual;
        if (dxf_words_accept(words, DXF_VALIDATOR_WORD) &&
            !dxf_rule_context_read(words, &out->context))
            return false;
    }
    while (read_body_line(words, out))
        continue;
    if (words->error->status != DXF_OK)
        return false;
    dxf_profile_sort(words->arena, out);
    return !words->arena->failed || DXF_NO_MEMORY(words->error);
}

bool dxf_profile_parse(struct dxf_arena *arena, const char *text, struct dxf_parsed_profile *out,
                       struct dxf_error *error)
{
    struct dxf_words words = dxf_words_start(arena, text, strlen(text), error);
    return dxf_profile_read(&words, &(struct dxf_rule_context){0}, out) && end_line(&words);
}
