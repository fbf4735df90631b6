#include "cli/compare/wording.h"

#include "cli/display.h"
#include "cli/names.h"

#include <string.h>

void word_totals(struct text *out, const struct dxf_differences *report)
{
    const struct {
        size_t count;
        const char *word;
    } parts[] = {{report->changed_count, "changed"},
                 {report->added_count, "added"},
                 {report->removed_count, "removed"},
                 {report->damaged_count, "damaged"}};
    size_t total = report->shader_count + report->unchanged_count;
    text_printf(out, "Compared %zu shader%s", total, plural(total));
    const char *separator = ": ";
    for (size_t i = 0; i < DXF_COUNT(parts); i++) {
        if (parts[i].count) {
            text_printf(out, "%s%zu %s", separator, parts[i].count, parts[i].word);
            separator = ", ";
        }
    }
    if (report->gaining_count)
        text_printf(out, ". %zu gain%s a requirement.", report->gaining_count,
                    report->gaining_count == 1 ? "s" : "");
    else if (report->shader_count)
        text_add_string(out, report->damaged_count ? "." : ". None gains a requirement.");
    else
        text_add_string(out, ": no changes.");
    if (report->added_count && report->removed_count &&
        report->added_count + report->removed_count == total)
        text_add_string(out, " No name is on both sides: do they start at the same folder?");
}

const char *scope_word(enum dxf_scope_kind kind)
{
    return kind == DXF_SCOPE_SUBOBJECT ? "subobject" : "function";
}

enum tone change_tone(const struct dxf_change *change)
{
    if (change->advisory)
        return TONE_PLAIN;
    if (!change->gained)
        return TONE_GOOD;
    return change->scope == DXF_SCOPE_MODULE ? TONE_BAD : TONE_WARNING;
}

bool is_left_undeclared(const struct dxf_change *change)
{
    return change->undeclared && change->kind != DXF_KIND_WAVE_SIZE &&
           change->scope != DXF_SCOPE_SUBOBJECT &&
           can_be_declared(&(struct dxf_requirement){change->requirement, change->kind});
}

static void add_value(struct text *out, const char *before, enum dxf_kind kind, uint32_t value)
{
    char text[DXF_VALUE_TEXT_SIZE];
    text_printf(out, "%s%s", before, dxf_value_text(kind, value, text));
}

static void add_requirement(struct text *out, const struct dxf_change *change)
{
    text_add_string(out, change->kind == DXF_KIND_VARIABLE ? "variable " : "");
    text_add_string(out, change->requirement);
}

void word_group_subject(struct text *out, const struct dxf_change_group *group)
{
    const struct dxf_change *change = &group->example;
    text_add_string(out, change->kind == DXF_KIND_STAGES ? "a limit on " : "");
    add_requirement(out, change);
    if (change->kind != DXF_KIND_STAGES && !kind_is_yes_or_no(change->kind))
        add_value(out, " ", change->kind, change->gained ? change->new_value : change->old_value);
    if (change->scope != DXF_SCOPE_MODULE && change->kind != DXF_KIND_VARIABLE)
        text_printf(out, " in a %s", scope_word(change->scope));
    text_add_string(out, change->advisory ? " (advisory)" : "");
}

void word_group_cause(struct text *out, const struct dxf_change_group *group)
{
    const struct dxf_change *change = &group->example;
    text_add_string(out, dxf_change_cause_name(change->cause));
    text_add_string(out, is_left_undeclared(change) ? ", not declared" : "");
    if (!change->rule)
        return;
    text_printf(out, " %s, ", change->rule);
    if (group->old_validator == group->new_validator)
        text_printf(out, "another release at %s", version_text(group->new_validator).text);
    else
        text_printf(out, "%s to %s", version_text(group->old_validator).text,
                    version_text(group->new_validator).text);
}

const char *shader_state(const struct dxf_shader_change *shader)
{
    if (shader->old_problem || shader->new_problem)
        return "damaged";
    return !shader->old_path ? "added" : !shader->new_path ? "removed" : "changed";
}

const char *shader_path(const struct dxf_shader_change *shader)
{
    return shader->new_path ? shader->new_path : shader->old_path;
}

static void add_stages(struct text *out, const struct dxf_change *change)
{
    uint32_t moved = (change->old_value ^ change->new_value) &
                     (change->gained ? change->new_value : change->old_value);
    text_add_string(out, change->gained ? " now exclude" : " no longer exclude");
    for (const char *separator = " "; moved; moved &= moved - 1, separator = ", ") {
        const char *stage = dxf_stage_name(dxf_lowest_bit(moved));
        if (stage)
            text_printf(out, "%s%s", separator, stage);
        else
            text_printf(out, "%skind %u", separator, dxf_lowest_bit(moved));
    }
}

static void word_change(struct text *out, const struct dxf_change *change)
{
    text_add_string(out, change->gained ? "+ " : "- ");
    if (change->scope != DXF_SCOPE_MODULE)
        text_printf(out, "%s %s: ", scope_word(change->scope), change->scope_display_name);
    add_requirement(out, change);
    if (change->label)
        text_printf(out, " (%s)", change->label);
    if (change->kind == DXF_KIND_STAGES) {
        add_stages(out, change);
    } else if (!kind_is_yes_or_no(change->kind)) {
        if (change->old_value)
            add_value(out, " ", change->kind, change->old_value);
        if (change->new_value)
            add_value(out, change->old_value ? " to " : " ", change->kind, change->new_value);
    }
    text_add_string(out, change->advisory ? " (advisory): " : ": ");
    word_group_cause(out, change->group);
}

static void end_line(struct shader_lines *lines, enum tone tone)
{
    lines->line(lines->user, tone, &lines->text);
    text_truncate(&lines->text, 0);
}

/* Whether there is room for one more line about a function or subobject. */
static bool has_room(struct shader_lines *lines)
{
    return lines->wanted++ < lines->most;
}

static void word_changes(struct shader_lines *lines, const struct dxf_shader_change *shader,
                         bool gained, bool advisory)
{
    for (size_t i = 0; i < shader->change_count; i++) {
        const struct dxf_change *change = &shader->changes[i];
        if (change->gained == gained && change->advisory == advisory &&
            (change->scope == DXF_SCOPE_MODULE || has_room(lines))) {
            word_change(&lines->text, change);
            end_line(lines, change_tone(change));
        }
    }
}

static void word_scope_changes(struct shader_lines *lines, const struct dxf_shader_change *shader)
{
    for (size_t i = 0; i < shader->scope_change_count; i++) {
        const struct dxf_scope_change *scope = &shader->scope_changes[i];
        if (has_room(lines)) {
            text_printf(&lines->text, "%s %s %s", scope->added ? "added" : "removed",
                        scope_word(scope->kind), scope->display_name);
            end_line(lines, TONE_PLAIN);
        }
    }
}

static void word_problem(struct shader_lines *lines, const char *path, const char *problem)
{
    text_printf(&lines->text, "error: %s: %s", path, problem);
    end_line(lines, TONE_BAD);
}

void word_shader(struct shader_lines *lines, const struct dxf_shader_change *shader)
{
    /* A forecast has one file on both sides. */
    bool said_twice = shader->old_problem && shader->new_problem &&
                      strcmp(shader->old_path, shader->new_path) == 0;
    if (shader->old_problem && !said_twice)
        word_problem(lines, shader->old_path, shader->old_problem);
    if (shader->new_problem)
        word_problem(lines, shader->new_path, shader->new_problem);

    lines->wanted = 0;
    word_changes(lines, shader, true, false);
    word_scope_changes(lines, shader);
    word_changes(lines, shader, false, false);
    word_changes(lines, shader, true, true);
    word_changes(lines, shader, false, true);
    if (lines->wanted > lines->most) {
        text_printf(&lines->text, "and %zu more%s", lines->wanted - lines->most, lines->hint);
        end_line(lines, TONE_PLAIN);
    }
}
