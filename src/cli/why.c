#include "cli/causes.h"
#include "cli/commands.h"
#include "cli/display.h"
#include "cli/names.h"
#include "cli/output.h"
#include "cli/pdb.h"
#include "host/file.h"

#include <string.h>

/* Up to this many files on the command line each get an answer, with the instructions' text. */
#define FEW_OPERANDS 8

/* The last byte of a result. */
enum answer {
    ANSWER_NOT_REQUIRED,
    ANSWER_DEPENDS, /* it is only possible, or only a subobject's */
    ANSWER_REQUIRED,
    ANSWER_DAMAGED,
    ANSWER_COUNT
};

struct why {
    const struct invocation *invocation;
    const char *name;
    struct strings paths;
    size_t printed;
    size_t answers[ANSWER_COUNT];
};

static bool is_singled_out(const struct why *why, const struct input *input)
{
    for (size_t i = 0; why->paths.count <= FEW_OPERANDS && i < why->paths.count; i++)
        if (strcmp(why->paths.at[i], input->path) == 0)
            return true;
    return why->invocation->verbose;
}

static void look_in(struct inquiry *inquiry, const struct dxf_scope *scopes, size_t count)
{
    for (size_t i = 0; !inquiry->requirement && i < count; i++) {
        const struct dxf_requirement *found = requirement_find(&scopes[i], inquiry->name);
        if (found && (found->declared || found->needed || found->possible)) {
            inquiry->requirement = found;
            inquiry->scope = &scopes[i];
        }
    }
}

static bool lacks_lines(const struct dxf_causes *found)
{
    for (size_t i = 0; i < found->count; i++)
        if (found->causes[i].has_instruction && !found->causes[i].file)
            return true;
    return false;
}

static bool ask(struct inquiry *inquiry, struct text *problem)
{
    struct dxf_error error;
    if (dxf_shader_why(inquiry->visit->shader, inquiry->name, &inquiry->found, &error) == DXF_OK)
        return true;
    inquiry->found = (struct dxf_causes){0};
    text_add_string(problem, error.message);
    problem->failed |= error.status == DXF_E_NO_MEMORY;
    return false;
}

static bool find_causes(const struct why *why, struct inquiry *inquiry, struct text *problem)
{
    const struct visit *visit = inquiry->visit;
    look_in(inquiry, visit->report->module, 1);
    look_in(inquiry, visit->report->functions, visit->report->function_count);
    look_in(inquiry, visit->report->subobjects, visit->report->subobject_count);
    if (!ask(inquiry, problem))
        return false;
    if (visit->report->format != DXF_FORMAT_DXIL || !lacks_lines(&inquiry->found) ||
        !pdb_attach(visit, why->invocation->pdb_folders, problem))
        return true;
    text_truncate(problem, 0);
    return ask(inquiry, problem);
}

static void add_errors(struct text *out, bool color, const struct visit *visit)
{
    for (size_t i = 0; i < visit->report->diagnostic_count; i++)
        if (visit->report->diagnostics[i].severity == DXF_ERROR)
            display_diagnostic(out, color, visit->input->path, &visit->report->diagnostics[i]);
}

static enum answer answer_of(const struct inquiry *inquiry)
{
    if (!inquiry->requirement)
        return ANSWER_NOT_REQUIRED;
    return inquiry_is_required(inquiry) ? ANSWER_REQUIRED : ANSWER_DEPENDS;
}

static enum answer answer_shader(const struct why *why, const struct visit *visit, struct text *out)
{
    const struct invocation *invocation = why->invocation;
    bool singled_out = is_singled_out(why, visit->input);
    struct inquiry inquiry = {.visit = visit, .name = why->name, .with_instructions = singled_out};
    struct text problem = {0};
    bool answered = !visit->report->damaged && find_causes(why, &inquiry, &problem);
    inquiry.problem = problem.size ? problem.data : NULL;
    enum answer answer = answered ? answer_of(&inquiry) : ANSWER_DAMAGED;
    if (invocation->format == FORMAT_JSON)
        inquiry_json(out, &inquiry);
    else if (visit->report->damaged)
        add_errors(out, invocation->color, visit);
    else if (answer != ANSWER_NOT_REQUIRED || singled_out)
        inquiry_text(out, invocation, &inquiry);
    out->failed |= problem.failed;
    text_free(&problem);
    return answer;
}

static enum exit_status visit_shader(const struct visit *visit, struct text *result)
{
    uint8_t answer = (uint8_t)answer_shader(visit->user, visit, result);
    text_add(result, &answer, sizeof answer);
    return answer == ANSWER_DAMAGED ? STATUS_FINDINGS : STATUS_CLEAN;
}

static bool commit_shader(void *user, const char *result, size_t size)
{
    struct why *why = user;
    size--;
    why->answers[(uint8_t)result[size]]++;
    if (size > 0 && why->printed++ > 0 && why->invocation->format == FORMAT_TEXT)
        output_bytes("\n", 1);
    return output_bytes(result, size);
}

static void print_total(const struct why *why, size_t visited)
{
    size_t read = visited - why->answers[ANSWER_DAMAGED];
    size_t required = why->answers[ANSWER_REQUIRED], depends = why->answers[ANSWER_DEPENDS];
    if (read == 0 || (visited == 1 && why->printed == 1))
        return;
    struct text out = {0};
    text_add_string(&out, why->printed ? "\n" : "");
    if (required || depends)
        text_printf(&out, "%s is required by %zu of %zu shader%s", why->name, required, read,
                    plural(read));
    else
        text_printf(&out, "%s is not required: %zu shader%s read", why->name, read, plural(read));
    if (depends)
        text_printf(&out, "; %zu may need it, depending on use", depends);
    text_add_string(&out, ".\n");
    output_and_free(&out);
}

static enum exit_status run_why(const struct invocation *invocation)
{
    const char *typed = invocation->operands.at[0];
    struct why why = {.invocation = invocation,
                      .name = dxf_requirement_name(typed),
                      .paths = {invocation->operands.at + 1, invocation->operands.count - 1}};
    if (!why.name)
        return fail_unknown("feature", typed, dxf_suggest(typed, DXF_NAMES_REQUIREMENTS));
    for (size_t i = 0; i < invocation->pdb_folders.count; i++) {
        struct dxf_error error;
        if (!host_status(invocation->pdb_folders.at[i], &(struct host_status){0}, &error))
            return fail("--pdb %s: %s", invocation->pdb_folders.at[i], error.message);
    }

    struct batch batch = {.invocation = invocation,
                          .paths = why.paths,
                          .user = &why,
                          .visit = visit_shader,
                          .commit = commit_shader};
    struct batch_totals totals;
    enum exit_status status = batch_run(&batch, &totals);
    if (totals.finished && invocation->format == FORMAT_TEXT)
        print_total(&why, totals.visited);
    return status;
}

const struct command why_command = {
    .name = "why",
    .operands = "FEATURE PATH...",
    .fewest_operands = 2,
    .most_operands = SIZE_MAX,
    .accepts = ACCEPTS_INPUTS | ACCEPTS_VERSIONS | ACCEPTS_READER | ACCEPTS_JSON | ACCEPTS_VERBOSE |
               ACCEPTS_PDB,
    .summary = "Find the code or the rule behind a requirement",
    .details = "Show the entry point, the call chain, and the instruction, resource or rule that "
               "causes a requirement. Debug information (-Zi), embedded or in a PDB, adds the "
               "source line. FEATURE is a name from 'dxflags features', ShaderModel, WaveSize, or "
               "a SPIR-V capability or extension.",
    .examples = "dxflags why WaveOps shadows.dxil\n"
                "dxflags why Doubles --pdb build/pdb build/shaders",
    .run = run_why,
};
