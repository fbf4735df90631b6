#include "cli/target/policy.h"

#include "cli/display.h"
#include "cli/output.h"
#include "cli/target/devices.h"
#include "host/error.h"
#include "host/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool add_json(dxf_policy *policy, struct device_file *file, const struct text *content,
                     struct dxf_error *error)
{
    file->root = parse_device_json(content, error);
    bool added = false;
    if (json_object_get(file->root, "Adapters"))
        added = add_d3d12info_dump(policy, file, error);
    else if (json_object_get(file->root, "profiles"))
        added = add_vulkan_profiles(policy, file, error);
    else if (file->root)
        host_fail(error, DXF_E_ARGUMENT,
                  "this is neither a D3d12info dump, which has \"Adapters\", nor a Vulkan profile, "
                  "which has \"profiles\"");
    json_decref(file->root);
    return added;
}

static bool add_content(dxf_policy *policy, struct device_file *file, const struct text *content)
{
    const char *text = text_string(content);
    struct dxf_error error = {DXF_OK};
    if (text[strspn(text, " \t\n")] == '{') {
        if (add_json(policy, file, content, &error))
            return true;
        fail("%s: %s", file->path, error.message);
    } else if (file->choice) {
        fail("%s: '#%s' picks an adapter or a profile, but this is not a JSON file", file->path,
             file->choice);
    } else {
        if (dxf_policy_add_target_file(policy, file->path, text, content->size, &error) == DXF_OK)
            return true;
        fail("%s", error.message);
    }
    return false;
}

static bool add_file(dxf_policy *policy, struct device_file file)
{
    struct text content = {0};
    struct dxf_error error = {DXF_OK};
    bool added = false;
    if (host_read_text(file.path, MAX_DEVICE_FILE_SIZE, &content, &error))
        added = add_content(policy, &file, &content);
    else
        fail("%s: %s", file.path, error.message);
    add_dependency(file.dependencies, file.path);
    text_free(&content);
    return added;
}

/* A folder does not count, because one that holds shaders may well be called "vulkan1.3". */
static bool is_file(const char *path)
{
    struct host_status status;
    return host_status(path, &status, NULL) && status.kind != HOST_FOLDER;
}

/* No spec looks so, and its author wants to hear that the file is missing. */
static bool looks_like_path(const char *target)
{
    const char *dot = strrchr(target, '.');
    return host_base_name(target) != target ||
           (!strpbrk(target, "+,=") && dot && isalpha((unsigned char)dot[1]));
}

static bool add_spec(dxf_policy *policy, const char *spec)
{
    struct dxf_error error;
    if (dxf_policy_add_target(policy, spec, &error) == DXF_OK)
        return true;
    fail("--target %s: %s", spec, error.message);
    return false;
}

static bool add_target(dxf_policy *policy, const char *target, struct text *dependencies)
{
    const char *mark = is_file(target) ? NULL : strrchr(target, '#');
    struct text path = {0};
    text_add(&path, target, mark ? (size_t)(mark - target) : strlen(target));
    struct device_file file = {text_string(&path), mark ? mark + 1 : NULL, NULL, dependencies};
    bool added = false;
    if (path.failed)
        fail_out_of_memory();
    else if (is_file(file.path) || looks_like_path(file.path))
        added = add_file(policy, file);
    else
        added = add_spec(policy, target);
    text_free(&path);
    return added;
}

static bool add_names(dxf_policy *policy, const char *option, struct strings names,
                      enum dxf_status (*add)(dxf_policy *, const char *, struct dxf_error *))
{
    struct dxf_error error;
    for (size_t i = 0; i < names.count; i++) {
        if (add(policy, names.at[i], &error) != DXF_OK) {
            fail("%s: %s", option, error.message);
            return false;
        }
    }
    return true;
}

bool run_policy_open(struct run_policy *run, const struct invocation *invocation,
                     struct text *dependencies)
{
    *run = (struct run_policy){0};
    if (dxf_policy_create(NULL, &run->policy, NULL) != DXF_OK) {
        fail_out_of_memory();
        return false;
    }
    dxf_policy_set_werror(run->policy, invocation->werror);
    if (!add_names(run->policy, "--allow", invocation->allowed, dxf_policy_allow) ||
        !add_names(run->policy, "--deny", invocation->denied, dxf_policy_deny))
        return false;
    for (size_t i = 0; i < invocation->targets.count; i++) {
        if (!add_target(run->policy, invocation->targets.at[i], dependencies))
            return false;
    }
    while (dxf_policy_waiver_at(run->policy, run->waiver_count))
        run->waiver_count++;
    run->waiver_used = calloc(run->waiver_count + 1, sizeof *run->waiver_used);
    if (!run->waiver_used)
        fail_out_of_memory();
    return run->waiver_used != NULL;
}

void run_policy_close(struct run_policy *run)
{
    dxf_policy_close(run->policy);
    free(run->waiver_used);
}

static bool is_waived(const struct dxf_report *report)
{
    for (size_t i = 0; i < report->diagnostic_count; i++) {
        if (strcmp(report->diagnostics[i].id, "waived") == 0)
            return true;
    }
    return false;
}

void waivers_visit(const struct run_policy *run, const struct dxf_report *report, const char *path,
                   struct text *result)
{
    if (run->waiver_count == 0 || !is_waived(report))
        return;
    for (size_t i = 0; i < run->waiver_count; i++) {
        if (dxf_policy_waiver_is_used(run->policy, i, report, path))
            text_add(result, &i, sizeof i);
    }
}

void waivers_commit(struct run_policy *run, const char *bytes, size_t size)
{
    for (size_t offset = 0, index; offset < size; offset += sizeof index) {
        memcpy(&index, bytes + offset, sizeof index);
        run->waiver_used[index] = true;
    }
}

static void report_unused(const struct dxf_waiver *waiver, struct dxf_diagnostic diagnostic)
{
    struct text place = {0};
    struct text message = {0};
    struct text line = {0};
    text_printf(&place, "%s:%u", waiver->file, (unsigned)waiver->line);
    text_printf(&message, "no shader used the waiver of %s in %s", waiver->name, waiver->pattern);
    diagnostic.message = text_string(&message);
    display_diagnostic(&line, false, text_string(&place), &diagnostic);
    fputs(text_string(&line), stderr);
    text_free(&place);
    text_free(&message);
    text_free(&line);
}

struct waiver_totals waivers_finish(const struct run_policy *run)
{
    const struct dxf_diagnostic_info *info = dxf_diagnostic_find("waiver-unused");
    struct dxf_diagnostic diagnostic = {info->id, info->severity};
    diagnostic.severity = dxf_policy_severity(run->policy, &diagnostic);
    struct waiver_totals totals = {0};
    for (size_t i = 0; diagnostic.severity != DXF_NOTE && i < run->waiver_count; i++) {
        if (run->waiver_used[i])
            continue;
        report_unused(dxf_policy_waiver_at(run->policy, i), diagnostic);
        ++*(diagnostic.severity == DXF_ERROR ? &totals.errors : &totals.warnings);
    }
    return totals;
}
