/* The target file, which docs/targets.md defines. Every later release must read version 1. */
#include "base/error.h"
#include "target/target.h"
#include "target/values.h"

#define HEADER "dxflags-target"

enum {
    NEWEST_VERSION = 1,
    LONGEST_LINE = 4096,
    MOST_WAIVERS = 10000
};

struct parser {
    dxf_policy *policy;
    const char *name;
    uint32_t line;
    bool has_header;
    struct dxf_target target;
    struct dxf_error fault; /* without the file and the line */
};

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

/* What follows `word` and a blank, if `line` starts so; otherwise NULL. */
static char *after_word(char *line, const char *word)
{
    const char *rest = dxf_name_after(line, word);
    return rest && (is_blank(*rest) || !*rest) ? dxf_trim(line + (rest - line)) : NULL;
}

static bool parse_header(struct parser *parser, char *line)
{
    const char *version = after_word(line, HEADER);
    struct dxf_number number;
    if (!dxf_parse_number(version, &number) || number.has_minor || number.major == 0)
        return DXF_FAIL(&parser->fault, DXF_E_ARGUMENT,
                        "a target file starts with the line '" HEADER " %d'", NEWEST_VERSION);
    if (number.major > NEWEST_VERSION)
        return DXF_FAIL(&parser->fault, DXF_E_ARGUMENT,
                        "the file has format version %s, and dxflags %s reads up to version %d: "
                        "use a newer dxflags",
                        version, dxf_version(), NEWEST_VERSION);
    parser->has_header = true;
    return true;
}

/* Cuts "NAMES in PATTERN" in two and returns the pattern, or NULL. */
static char *cut_pattern(char *text)
{
    for (char *at = text; *at; at++) {
        char *pattern =
            is_blank(at[0]) && (at[1] == 'i' || at[1] == 'I') ? after_word(at + 1, "in") : NULL;
        if (pattern) {
            *at = '\0';
            return *pattern ? pattern : NULL;
        }
    }
    return NULL;
}

static bool parse_waivers(struct parser *parser, char *terms)
{
    dxf_policy *policy = parser->policy;
    const char *pattern = cut_pattern(terms);
    if (!pattern)
        return DXF_FAIL(&parser->fault, DXF_E_ARGUMENT,
                        "write a waiver as 'waive NAME in PATTERN'");
    if (strchr(pattern, '"'))
        return DXF_FAIL(&parser->fault, DXF_E_ARGUMENT,
                        "write the pattern without quotes: it runs to the end of the line");
    while (terms) {
        if (policy->waivers.count == MOST_WAIVERS)
            return DXF_FAIL(&parser->fault, DXF_E_ARGUMENT, "there are more than %d waivers",
                            MOST_WAIVERS);
        char *term = dxf_take_term(&terms);
        const char *name = dxf_text_copy(&policy->arena, term, strlen(term));
        struct dxf_waiver_rule waiver = {{parser->name, parser->line, pattern, name}, DXF_NONE};
        if (!dxf_waiver_set_term(&waiver, term, &parser->fault) ||
            !DXF_PUSH(&policy->arena, policy->waivers, waiver))
            return false;
    }
    return true;
}

/* A # inside a word starts no comment, because it is part of paths such as "shaders.h#g_main". */
static void cut_comment(char *line)
{
    for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#')) {
        if (mark == line || is_blank(mark[-1])) {
            *mark = '\0';
            return;
        }
    }
}

static bool parse_line(struct parser *parser, char *line)
{
    cut_comment(line);
    line = dxf_trim(line);
    if (!*line)
        return true;
    if (!parser->has_header)
        return parse_header(parser, line);
    if (strlen(line) > LONGEST_LINE)
        return DXF_FAIL(&parser->fault, DXF_E_ARGUMENT, "the line is longer than %d bytes",
                        LONGEST_LINE);
    char *waivers = after_word(line, "waive");
    return waivers ? parse_waivers(parser, waivers)
                   : dxf_target_add_terms(&parser->target, line, &parser->fault);
}

static bool parse_lines(struct parser *parser, char *text)
{
    const char *byte_order_mark = "\xEF\xBB\xBF";
    text += dxf_text_starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
    for (parser->line = 1; *text; parser->line++) {
        char *line = text;
        char *end = line + strcspn(line, "\r\n");
        text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        if (!parse_line(parser, line))
            return false;
    }
    parser->line = 0;
    return true;
}

/* The waivers of a file that describes no device are for every target. */
static bool finish(struct parser *parser, uint32_t first_waiver)
{
    dxf_policy *policy = parser->policy;
    if (!parser->target.direct3d.is_given && !parser->target.vulkan.is_given)
        return policy->waivers.count > first_waiver ||
               DXF_FAIL(&parser->fault, DXF_E_ARGUMENT, "the file has no target and no waiver");
    for (uint32_t i = first_waiver; i < policy->waivers.count; i++)
        policy->waivers.at[i].target = policy->targets.count;
    return dxf_policy_push_target(policy, &parser->target, parser->name, &parser->fault);
}

static bool parse(struct parser *parser, const void *text, size_t size)
{
    if (size > DXF_MAX_TARGET_FILE_SIZE)
        return DXF_FAIL(&parser->fault, DXF_E_ARGUMENT, "a target file may have at most %zu bytes",
                        DXF_MAX_TARGET_FILE_SIZE);
    if (size && (!text || memchr(text, 0, size)))
        return DXF_FAIL(&parser->fault, DXF_E_ARGUMENT, "the file is not text in UTF-8");
    uint32_t first_waiver = parser->policy->waivers.count;
    char *copy = dxf_policy_scratch(parser->policy, text, size);
    if (copy && parse_lines(parser, copy) && finish(parser, first_waiver) &&
        !parser->policy->arena.failed)
        return true;
    parser->policy->waivers.count = first_waiver;
    return false;
}

enum dxf_status dxf_policy_add_target_file(dxf_policy *policy, const char *name, const void *text,
                                           size_t size, struct dxf_error *error)
{
    struct dxf_error result = {DXF_OK};
    if (!dxf_policy_has_arguments(policy, name, &result))
        return dxf_policy_return(policy, &result, error);
    struct parser parser = {policy, dxf_text_copy(&policy->arena, name, strlen(name))};
    if (parse(&parser, text, size))
        return dxf_policy_return(policy, &result, error);
    /* The end of a long path tells the most, and the cause must fit. */
    const size_t longest_name = 200;
    name += strlen(name) - DXF_MIN(strlen(name), longest_name);
    if (parser.line)
        dxf_error_set(&result, DXF_E_ARGUMENT, "%s:%u: %s", name, (unsigned)parser.line,
                      parser.fault.message);
    else
        dxf_error_set(&result, DXF_E_ARGUMENT, "%s: %s", name, parser.fault.message);
    return dxf_policy_return(policy, &result, error);
}
