#include "cli/compare/diff_output.h"
#include "cli/display.h"
#include "cli/output.h"

#define LINES_PER_SHADER 12

struct printer {
    struct text out;
    bool color;
};

static void add_line(struct printer *printer, enum tone tone, const struct text *line)
{
    static const enum style styles[TONE_PLAIN + 1] = {
        [TONE_BAD] = STYLE_RED, [TONE_WARNING] = STYLE_YELLOW, [TONE_GOOD] = STYLE_GREEN};
    display_styled(&printer->out, printer->color, styles[tone], text_string(line));
    text_add_string(&printer->out, "\n");
    printer->out.failed |= line->failed;
}

static void add_shader_line(void *user, enum tone tone, const struct text *line)
{
    struct printer *printer = user;
    text_add_string(&printer->out, "  ");
    add_line(printer, tone, line);
}

static void add_group(struct printer *printer, const struct dxf_change_group *group)
{
    struct text line = {0};
    text_printf(&line, "%zu shader%s %s%s ", group->shader_count, plural(group->shader_count),
                group->example.gained ? "gain" : "lose", group->shader_count == 1 ? "s" : "");
    word_group_subject(&line, group);
    text_add_string(&line, ": ");
    word_group_cause(&line, group);
    add_line(printer, change_tone(&group->example), &line);
    text_free(&line);
}

void diff_output_text(const struct invocation *invocation, const struct dxf_differences *report)
{
    struct printer printer = {.color = invocation->color};
    struct shader_lines lines = {.most = invocation->verbose ? SIZE_MAX : LINES_PER_SHADER,
                                 .hint = " (see -v)",
                                 .line = add_shader_line,
                                 .user = &printer};
    for (size_t i = 0; i < report->group_count; i++)
        add_group(&printer, report->groups[i]);
    text_add_string(&printer.out, report->group_count ? "\n" : "");

    for (size_t i = 0; i < report->shader_count && output_text(&printer.out); i++) {
        const struct dxf_shader_change *shader = &report->shaders[i];
        text_truncate(&printer.out, 0);
        display_styled(&printer.out, printer.color, STYLE_BOLD, shader_path(shader));
        text_printf(&printer.out, ": %s\n", shader_state(shader));
        word_shader(&lines, shader);
    }
    text_add_string(&printer.out, report->shader_count ? "\n" : "");

    word_totals(&lines.text, report);
    add_line(&printer, diff_fails(report) ? TONE_BAD : TONE_GOOD, &lines.text);
    text_free(&lines.text);
    output_and_free(&printer.out);
}
