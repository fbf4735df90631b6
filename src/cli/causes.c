#include "cli/causes.h"

#include "cli/display.h"
#include "cli/llvm_reader.h"
#include "cli/names.h"
#include "cli/report_json.h"

#include <string.h>

/* Without -v. */
#define LISTED_CAUSES 5
#define CHAIN_END_LENGTH ((size_t)8)

#define LABEL_WIDTH 15

bool inquiry_is_required(const struct inquiry *inquiry)
{
    return inquiry->requirement && inquiry->scope->kind != DXF_SCOPE_SUBOBJECT &&
           (inquiry->requirement->declared || inquiry->requirement->needed);
}

/* NULL without libLLVM. */
static const char *instruction_text(const struct inquiry *inquiry, const struct dxf_cause *cause)
{
    /* libLLVM parses the whole module for each text, at about 15 MB a second. */
    const size_t most_bytes_parsed = (size_t)2 << 20;
    size_t ordinal = (size_t)(cause - inquiry->found.causes) + 1;
    if (!inquiry->with_instructions || !cause->has_instruction || !cause->bitcode.data ||
        cause->bitcode.size > most_bytes_parsed / ordinal)
        return NULL;
    return llvm_reader_instruction(inquiry->visit->session->llvm, cause);
}

static void add_values(struct text *out, const struct dxf_requirement *requirement)
{
    char text[DXF_VALUE_TEXT_SIZE];
    enum dxf_kind kind = requirement->kind;
    uint32_t declared = requirement->declared, needed = requirement->needed;
    if (declared)
        text_printf(out, " %s is declared%s", dxf_value_text(kind, declared, text),
                    declared == needed ? " and needed"
                    : needed           ? ", and"
                                       : "");
    if (needed && needed != declared)
        text_printf(out, " %s is needed", dxf_value_text(kind, needed, text));
}

static const char *standing(const struct inquiry *inquiry)
{
    const struct dxf_requirement *requirement = inquiry->requirement;
    if (inquiry->visit->report->format == DXF_FORMAT_DXBC)
        return "is declared; the code of legacy DXBC is not read";
    if (requirement->declared && requirement->needed)
        return "is declared and needed";
    if (requirement->declared)
        return requirement->possible ? "is declared, and possibly needed"
                                     : "is declared, but not needed";
    if (!requirement->needed)
        return "is possibly needed";
    bool has_place = inquiry->scope->kind == DXF_SCOPE_MODULE && can_be_declared(requirement);
    return has_place ? "is needed, but not declared" : "is needed";
}

static void add_headline(struct text *out, bool color, const struct inquiry *inquiry)
{
    display_styled(out, color, STYLE_BOLD, inquiry->visit->input->path);
    text_add_string(out, ": ");
    display_styled(out, color, STYLE_CYAN, inquiry->name);
    if (!inquiry->requirement)
        text_add_string(out, " is not required");
    else if (inquiry->scope->kind == DXF_SCOPE_SUBOBJECT)
        display_printf(out,
                       " is not required by the module or by any function, only by subobject %s",
                       inquiry->scope->display_name);
    else if (kind_is_yes_or_no(inquiry->requirement->kind))
        text_printf(out, " %s", standing(inquiry));
    else
        add_values(out, inquiry->requirement);
    if (inquiry->scope && inquiry->scope->kind == DXF_SCOPE_FUNCTION)
        display_printf(out, " in %s %s", scope_noun(inquiry->scope), inquiry->scope->display_name);
    text_add_string(out, "\n");
}

/* Adds source text with its tabs as spaces, and returns how many columns that took. */
static size_t add_source(struct text *out, const char *source, size_t length)
{
    struct text spaced = {0};
    for (size_t i = 0; i < length; i++)
        text_add(&spaced, source[i] == '\t' ? "    " : &source[i], source[i] == '\t' ? 4 : 1);
    size_t start = out->size;
    display_string(out, text_string(&spaced));
    out->failed |= spaced.failed;
    text_free(&spaced);
    return display_width(text_string(out) + start);
}

static void add_excerpt(struct text *out, bool color, const struct dxf_cause *cause)
{
    size_t length = strcspn(cause->source_line, "\r\n");
    size_t before = cause->column ? DXF_MIN(cause->column - 1, length) : 0;
    size_t start = out->size;
    text_printf(out, "%6u", (unsigned)cause->line);
    int gutter = (int)(out->size - start);
    text_add_string(out, " | ");
    size_t caret = add_source(out, cause->source_line, before);
    add_source(out, cause->source_line + before, length - before);
    text_add_string(out, "\n");
    if (!cause->column)
        return;
    text_printf(out, "%*s | %*s", gutter, "", (int)caret, "");
    display_styled(out, color, STYLE_GREEN, "^");
    text_add_string(out, "\n");
}

static void add_label(struct text *out, const char *label)
{
    text_printf(out, "  %-*s", LABEL_WIDTH - 2, label);
}

static void add_chain(struct text *out, const struct dxf_cause *cause, bool in_full)
{
    add_label(out, "call chain:");
    for (size_t i = 0; i < cause->chain_length; i++) {
        if (!in_full && i == CHAIN_END_LENGTH && cause->chain_length > 3 * CHAIN_END_LENGTH) {
            i = cause->chain_length - CHAIN_END_LENGTH;
            text_printf(out, " -> (%zu more)", i - CHAIN_END_LENGTH);
        }
        text_add_string(out, i ? " -> " : "");
        display_string(out, cause->chain[i]);
    }
    text_add_string(out, "\n");
}

static void add_rule(struct text *out, const char *id, bool was_explained)
{
    add_label(out, "rule:");
    text_printf(out, "%s\n", id);
    const struct dxf_rule_info *rule = dxf_rule_find(id);
    if (!rule || was_explained)
        return;
    display_wrapped(out, LABEL_WIDTH, rule->summary);
    add_label(out, "way out:");
    display_wrapped(out, LABEL_WIDTH, rule->way_out);
}

static void add_place(struct text *out, bool color, const struct dxf_cause *cause)
{
    struct text place = {0};
    text_add_string(&place, cause->file);
    if (cause->line)
        text_printf(&place, ":%u", (unsigned)cause->line);
    if (cause->line && cause->column)
        text_printf(&place, ":%u", (unsigned)cause->column);
    display_styled(out, color, STYLE_BOLD, text_string(&place));
    text_add_string(out, ": ");
    out->failed |= place.failed;
    text_free(&place);
}

static void add_statement(struct text *out, bool color, const struct dxf_cause *cause)
{
    if (cause->file)
        add_place(out, color, cause);
    else
        text_add_string(out, "cause: ");
    display_printf(out, "%s %s%s\n",
                   cause->chain_length ? cause->chain[cause->chain_length - 1] : "the module",
                   cause->what, cause->possible ? ", which may need it" : "");
    if (cause->source_line)
        add_excerpt(out, color, cause);
    if (cause->resource && !strstr(cause->what, cause->resource)) {
        add_label(out, "resource:");
        display_printf(out, "%s\n", cause->resource);
    }
}

/* Each caller that reaches an instruction gives a cause of its own. */
static bool same_instruction(const struct dxf_cause *a, const struct dxf_cause *b)
{
    return a->bitcode.data && b->bitcode.data && a->has_instruction && b->has_instruction &&
           a->function_index == b->function_index && a->instruction_index == b->instruction_index &&
           strcmp(a->what, b->what) == 0;
}

static void add_other_callers(struct text *out, const struct dxf_causes *found,
                              const struct dxf_cause *cause)
{
    size_t count = 0;
    for (const struct dxf_cause *other = cause + 1; other < found->causes + found->count; other++) {
        if (other->chain_length < 2 || !same_instruction(cause, other) || count++ >= LISTED_CAUSES)
            continue;
        if (count == 1)
            add_label(out, "also from:");
        display_printf(out, "%s%s", count > 1 ? ", " : "", other->chain[0]);
    }
    if (count > LISTED_CAUSES)
        text_printf(out, " and %zu more", count - LISTED_CAUSES);
    text_add_string(out, count ? "\n" : "");
}

static void add_cause(struct text *out, const struct invocation *invocation,
                      const struct inquiry *inquiry, const struct dxf_cause *cause)
{
    add_statement(out, invocation->color, cause);
    if (cause->chain_length > 1)
        add_chain(out, cause, invocation->verbose);
    if (!invocation->verbose)
        add_other_callers(out, &inquiry->found, cause);
    const char *instruction = instruction_text(inquiry, cause);
    if (instruction) {
        add_label(out, "instruction:");
        display_printf(out, "%s\n", instruction);
    }
    if (cause->rule) {
        const char *previous = cause > inquiry->found.causes ? cause[-1].rule : NULL;
        add_rule(out, cause->rule, previous && strcmp(previous, cause->rule) == 0);
    }
}

static void add_first_causes(struct text *out, const struct invocation *invocation,
                             const struct inquiry *inquiry)
{
    const struct dxf_cause *listed[LISTED_CAUSES];
    size_t listed_count = 0, left_out = 0;
    for (size_t i = 0; i < inquiry->found.count; i++) {
        const struct dxf_cause *cause = &inquiry->found.causes[i];
        bool is_listed = false;
        for (size_t j = 0; j < listed_count; j++)
            is_listed |= same_instruction(listed[j], cause);
        if (!is_listed && listed_count < LISTED_CAUSES)
            add_cause(out, invocation, inquiry, listed[listed_count++] = cause);
        else
            left_out += !is_listed;
    }
    if (left_out)
        text_printf(out, "and %zu more cause%s, which -v lists\n", left_out, plural(left_out));
}

static void add_note(struct text *out, bool color, const char *note)
{
    if (!note)
        return;
    display_styled(out, color, severity_style(DXF_NOTE), "note");
    display_printf(out, ": %s\n", note);
}

void inquiry_text(struct text *out, const struct invocation *invocation,
                  const struct inquiry *inquiry)
{
    add_headline(out, invocation->color, inquiry);
    if (invocation->verbose)
        for (size_t i = 0; i < inquiry->found.count; i++)
            add_cause(out, invocation, inquiry, &inquiry->found.causes[i]);
    else
        add_first_causes(out, invocation, inquiry);
    if (inquiry->found.count >= DXF_MAX_CAUSES)
        add_note(out, invocation->color,
                 "the search ended at its limit, so there may be more causes");
    add_note(out, invocation->color, inquiry->problem);
    add_note(out, invocation->color, inquiry->found.lines_hint);
}

static json_t *cause_json(const struct inquiry *inquiry, const struct dxf_cause *cause)
{
    json_t *chain = json_array();
    for (size_t i = 0; i < cause->chain_length; i++)
        chain = json_appended(chain, json_text(cause->chain[i]));
    const struct dxf_rule_info *rule = cause->rule ? dxf_rule_find(cause->rule) : NULL;

    json_t *object = json_with(json_object(), "what", json_text(cause->what));
    object = json_with(object, "possible", json_boolean(cause->possible));
    object = json_with(object, "chain", chain);
    object = json_with_text(object, "resource", cause->resource);
    object = json_with_text(object, "rule", cause->rule);
    object = json_with_text(object, "way_out", rule ? rule->way_out : NULL);
    object = json_with_text(object, "file", cause->file);
    if (cause->line)
        object = json_with(object, "line", json_integer(cause->line));
    if (cause->column)
        object = json_with(object, "column", json_integer(cause->column));
    object = json_with_text(object, "source", cause->source_line);
    return json_with_text(object, "instruction", instruction_text(inquiry, cause));
}

void inquiry_json(struct text *out, const struct inquiry *inquiry)
{
    const struct dxf_report *report = inquiry->visit->report;
    json_t *causes = json_array();
    for (size_t i = 0; i < inquiry->found.count; i++)
        causes = json_appended(causes, cause_json(inquiry, &inquiry->found.causes[i]));

    json_t *object = json_with(json_record(), "path", json_text(inquiry->visit->input->path));
    object = json_with(object, "feature", json_text(inquiry->name));
    object = json_with(object, "required",
                       report->damaged ? json_null() : json_boolean(inquiry_is_required(inquiry)));
    object = json_with(object, "requirement",
                       inquiry->requirement ? requirement_json(inquiry->requirement) : json_null());
    object = json_with(object, "causes", causes);
    object = json_with_text(object, "lines_hint", inquiry->found.lines_hint);
    object = json_with_text(object, "problem", inquiry->problem);
    if (report->damaged)
        object = json_with(object, "diagnostics", diagnostics_json(report));
    json_add_line(out, object);
}
