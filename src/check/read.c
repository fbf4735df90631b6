#include "check/steps.h"

#include "base/error.h"
#include "base/map.h"
#include "flags/declarations.h"
#include "loader/loader.h"

static void report_damage(struct dxf_dxil *dxil, const struct dxf_part *part,
                          const struct dxf_error *error)
{
    if (error->status == DXF_E_NO_MEMORY)
        dxil->arena->failed = true;
    else if (part)
        dxf_diagnose(dxil->findings, DXF_DIAG_DAMAGED, DXF_IN_GENERAL, "part %s at offset 0x%x: %s",
                     part->code, part->offset, error->message);
    else
        dxf_diagnose(dxil->findings, DXF_DIAG_DAMAGED, DXF_IN_GENERAL, "%s", error->message);
}

static bool read_externally(struct dxf_dxil *dxil, struct dxf_ir *ir, struct dxf_error *error)
{
    struct dxf_bytes reply = {0};
    if (dxil->options->read_bitcode(dxil->options->user, dxil->program.bitcode, &reply, error))
        return dxf_reply_read(dxil->arena, reply, ir, error);
    if (error->status == DXF_E_REFUSED)
        dxil->reader_refusal = dxf_text_copy(dxil->arena, error->message, strlen(error->message));
    return DXF_DAMAGED(error, "the external reader failed");
}

static bool read_bitcode(struct dxf_dxil *dxil, struct dxf_error *error)
{
    if (dxil->options->reader == DXF_READER_EXTERNAL)
        return read_externally(dxil, &dxil->ir, error);
    if (!dxf_stream_read(dxil->arena, dxil->memo, dxil->program.bitcode, false, &dxil->ir, error))
        return false;
    if (dxil->options->reader == DXF_READER_STREAM)
        return true;

    struct dxf_ir reference;
    struct dxf_error failure = {DXF_OK};
    const char *difference = read_externally(dxil, &reference, &failure)
                                 ? dxf_ir_difference(dxil->arena, &dxil->ir, &reference)
                                 : failure.message;
    if (difference)
        dxf_diagnose(dxil->findings, DXF_DIAG_READERS_DIFFER, DXF_IN_GENERAL,
                     "the stream reader and libLLVM differ: %s", difference);
    return true;
}

static void read_rdat(struct dxf_dxil *dxil)
{
    const struct dxf_part *part = dxf_container_part(&dxil->container, "RDAT");
    struct dxf_error error;
    error.status = DXF_OK;
    dxil->has_rdat = part && dxf_rdat_read(dxil->arena, part->data, &dxil->rdat, &error);
    if (part && !dxil->has_rdat) {
        dxil->rdat = (struct dxf_rdat){0};
        report_damage(dxil, part, &error);
    }
    for (uint32_t i = 0; i < dxil->rdat.subobject_count; i++)
        DXF_APPEND(dxil->arena, dxil->subobjects, dxil->rdat.subobjects[i]);
}

static void index_rows(struct dxf_dxil *dxil, struct dxf_map *by_name)
{
    for (uint32_t i = 0; i < dxil->rdat.function_count; i++) {
        const char *name = dxil->rdat.functions[i].name;
        dxf_map_intern(dxil->arena, by_name, name, strlen(name), i);
    }
}

/* Rows come in module order. Names settle it when some are missing or out of place. */
static void match_rows(struct dxf_dxil *dxil)
{
    const struct dxf_rdat *rdat = &dxil->rdat;
    struct dxf_map by_name = {0};
    dxil->rows = DXF_NEW(dxil->arena, const struct dxf_rdat_function *, dxil->code.function_count);
    for (uint32_t i = 0; dxil->rows && rdat->function_count && i < dxil->code.function_count; i++) {
        const char *name = dxf_function_name(dxil, i);
        uint32_t row = i;
        if (i >= rdat->function_count || strcmp(rdat->functions[i].name, name) != 0) {
            if (by_name.count == 0)
                index_rows(dxil, &by_name);
            row = dxf_map_find(&by_name, name, strlen(name));
        }
        dxil->rows[i] = row == DXF_NONE ? NULL : &rdat->functions[row];
    }
}

static void read_code(struct dxf_dxil *dxil, const struct dxf_part *part)
{
    struct dxf_error error;
    error.status = DXF_OK;
    read_rdat(dxil);
    if (!read_bitcode(dxil, &error) ||
        !dxf_module_read(dxil->arena, &dxil->ir, &dxil->module, &error) ||
        !dxf_collect(dxil->arena, &dxil->module, dxil->subobjects.at, dxil->subobjects.count,
                     &dxil->code, &error)) {
        report_damage(dxil, part, &error);
        return;
    }
    match_rows(dxil);
    dxf_evaluator_init(&dxil->evaluator, &dxil->code, dxil->code.all_facts);
    dxil->has_code = !dxil->arena->failed;

    struct dxf_report *report = &dxil->findings->report;
    report->shader_model = dxil->module.shader_model;
    report->stamp = dxil->module.validator == DXF_UNVERSIONED ? 0 : dxil->module.validator;
    report->producer = dxil->module.ident;
    dxil->findings->module.type = dxf_stage_name(dxil->module.stage);
    dxil->declared.module_flags = dxil->module.flags;
}

static bool holds_only_a_root_signature(const struct dxf_container *container)
{
    for (uint32_t i = 0; i < container->part_count; i++) {
        const char *code = container->parts[i].code;
        if (strcmp(code, "RTS0") != 0 && strcmp(code, "PRIV") != 0)
            return false;
    }
    return dxf_container_part(container, "RTS0");
}

/* The first word of legacy code is encoded as a program version is. */
static void read_without_dxil(struct dxf_dxil *dxil)
{
    struct dxf_report *report = &dxil->findings->report;
    const struct dxf_part *legacy = dxf_container_part(&dxil->container, "SHEX");
    legacy = legacy ? legacy : dxf_container_part(&dxil->container, "SHDR");
    if (legacy && legacy->data.size >= 4) {
        report->format = DXF_FORMAT_DXBC;
        dxil->declared.min_target = dxf_load32(legacy->data.data);
    } else if (holds_only_a_root_signature(&dxil->container)) {
        report->format = DXF_FORMAT_ROOT_SIGNATURE;
    } else {
        dxf_diagnose(dxil->findings, DXF_DIAG_DAMAGED, DXF_IN_GENERAL,
                     "the part table at offset 0x20 lists no DXIL part, so there is no code to "
                     "check%s",
                     dxf_container_part(&dxil->container, "STAT") ? "; this may be reflection data"
                                                                  : "");
    }
}

static void read_root_signature(struct dxf_dxil *dxil)
{
    const struct dxf_part *part = dxf_container_part(&dxil->container, "RTS0");
    if (!part)
        return;
    struct dxf_subobject root = {
        .name = "RTS0", .kind = DXF_SUBOBJECT_GLOBAL_ROOT_SIGNATURE, .root_signature = part->data};
    if (!dxf_set_is_empty(dxf_subobject_facts(&root).facts))
        DXF_APPEND(dxil->arena, dxil->subobjects, root);
}

void dxf_dxil_read(struct dxf_dxil *dxil, struct dxf_bytes input, const struct dxf_integrity *known)
{
    struct dxf_report *report = &dxil->findings->report;
    struct dxf_error error;
    error.status = DXF_OK;
    report->format = DXF_FORMAT_DXIL;
    report->damaged = true;
    if (!dxf_container_read(dxil->arena, input, &dxil->container, &error)) {
        report_damage(dxil, NULL, &error);
        return;
    }

    const struct dxf_part *code = dxf_container_part(&dxil->container, "DXIL");
    bool has_program = code && dxf_program_read(code, &dxil->program, &error);
    if (known)
        dxil->integrity = *known;
    else
        dxf_container_integrity(&dxil->container, 1, &dxil->integrity);
    report->digest = dxil->integrity.digest;

    dxil->declared.min_target = has_program ? dxil->program.version : 0;
    if (!code)
        read_without_dxil(dxil);
    else if (!has_program)
        report_damage(dxil, NULL, &error);
    if (dxil->declared.min_target) {
        report->shader_model = DXF_TARGET_MODEL(dxil->declared.min_target);
        dxil->findings->module.type = dxf_stage_name(DXF_TARGET_STAGE(dxil->declared.min_target));
    }
    if (has_program)
        read_code(dxil, code);
    read_root_signature(dxil);
    report->damaged = report->format == DXF_FORMAT_DXIL && !dxil->has_code;

    const struct dxf_part *features = dxf_container_part(&dxil->container, "SFI0");
    if (features && features->data.size >= sizeof(uint64_t))
        dxil->declared.bits = dxf_load64(features->data.data);
    else
        dxil->declared.bits =
            dxf_features_to_bits(dxf_features_from_module_flags(dxil->declared.module_flags));
}
