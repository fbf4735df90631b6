#include "check/debug.h"

#include "base/error.h"
#include "container/pdb.h"
#include "dxil/metadata.h"
#include "loader/loader.h"

const char *dxf_debug_pdb_name(const struct dxf_dxil *dxil)
{
    const struct dxf_part *part = dxf_container_part(&dxil->container, "ILDN");
    if (!part)
        return NULL;
    struct dxf_cursor cursor = {.bytes = part->data};
    dxf_cursor_u16(&cursor); /* flags */
    struct dxf_bytes name = dxf_cursor_take(&cursor, dxf_cursor_u16(&cursor));
    return name.size ? dxf_text_copy(dxil->arena, name.data, name.size) : NULL;
}

/* Before validator 1.5 there is no HASH part, and a PDB goes by the hash of the bitcode. */
static bool is_own_hash(const struct dxf_dxil *dxil, struct dxf_bytes hash)
{
    const size_t flags_size = 4;
    const struct dxf_part *part = dxf_container_part(&dxil->container, "HASH");
    if (part && part->data.size == flags_size + DXF_MD5_SIZE)
        return dxf_bytes_equal(hash,
                               (struct dxf_bytes){part->data.data + flags_size, DXF_MD5_SIZE});
    struct dxf_md5_job job = {.input = dxil->program.bitcode, .padding = DXF_MD5_STANDARD};
    dxf_md5(&job, 1);
    return dxf_bytes_equal(hash, (struct dxf_bytes){job.result, DXF_MD5_SIZE});
}

bool dxf_debug_attach_pdb(struct dxf_dxil *dxil, struct dxf_bytes file, struct dxf_error *error)
{
    struct dxf_pdb pdb;
    struct dxf_container container;
    if (!dxf_pdb_read(dxil->arena, file, &pdb, error))
        return false;
    if (!dxil->has_code || !is_own_hash(dxil, pdb.shader_hash))
        return DXF_FAIL(error, DXF_E_REFUSED, "the PDB belongs to another shader");
    if (!dxf_container_read(dxil->arena, pdb.container, &container, error))
        return false;
    dxil->pdb = container;
    return true;
}

static void read_embedded_sources(struct dxf_debug *debug)
{
    const struct dxf_ir *ir = &debug->ir;
    struct dxf_metadata metadata = {.ir = ir};
    struct dxf_ir_span files = dxf_metadata_named(ir, "dx.source.contents");
    for (uint32_t i = 0; i < files.count; i++) {
        struct dxf_ir_span pair = dxf_metadata_tuple(&metadata, files, i);
        const char *text = dxf_metadata_string(&metadata, pair, 1);
        DXF_APPEND(debug->arena, debug->sources,
                   (struct dxf_source_file){dxf_metadata_string(&metadata, pair, 0), text});
    }
}

static bool read_code(struct dxf_dxil *dxil, const struct dxf_part *part, struct dxf_debug *debug,
                      struct dxf_error *error)
{
    struct dxf_program program;
    if (!dxf_program_read(part, &program, error) ||
        !dxf_stream_read(dxil->arena, dxil->memo, program.bitcode, true, &debug->ir, error) ||
        !dxf_module_read(dxil->arena, &debug->ir, &debug->module, error) ||
        !dxf_collect(dxil->arena, &debug->module, dxil->subobjects.at, dxil->subobjects.count,
                     &debug->code, error))
        return false;
    debug->bitcode = program.bitcode;
    read_embedded_sources(debug);
    return true;
}

/* Reflection data keeps the names that the code itself was stripped of. */
static void read_resource_names(struct dxf_dxil *dxil, struct dxf_debug *debug)
{
    const struct dxf_part *part = dxf_container_part(&dxil->container, "STAT");
    part = part ? part : dxf_container_part(&dxil->pdb, "STAT");
    struct dxf_program program;
    if (!part || !dxf_program_read(part, &program, NULL) ||
        !dxf_stream_read(dxil->arena, dxil->memo, program.bitcode, false, &debug->ir, NULL) ||
        !dxf_module_read_resources(dxil->arena, &debug->ir, &debug->module, NULL))
        debug->module = (struct dxf_module){0};
}

static const char *missing_lines_hint(const struct dxf_dxil *dxil)
{
    if (dxil->pdb.part_count)
        return "its PDB is a slim one, made with -Zs, which has no lines: compile with -Zi";
    const char *name = dxf_debug_pdb_name(dxil);
    if (name)
        return dxf_text_format(dxil->arena,
                               "for source lines, give the folder that holds %s with --pdb", name);
    return "for source lines, compile with -Zi -Qembed_debug, or with -Zi -Fd and give --pdb";
}

struct dxf_debug *dxf_debug_read(struct dxf_dxil *dxil)
{
    struct dxf_debug *debug = DXF_NEW(dxil->arena, struct dxf_debug, 1);
    if (!debug)
        return NULL;
    debug->arena = dxil->arena;
    const struct dxf_container *holder =
        dxf_container_part(&dxil->container, "ILDB") ? &dxil->container : &dxil->pdb;
    const struct dxf_part *part = dxf_container_part(holder, "ILDB");
    if (!part && dxf_metadata_named(&dxil->ir, "llvm.dbg.cu").count)
        part = dxf_container_part(&dxil->container, "DXIL");

    struct dxf_error error = {DXF_OK};
    debug->has_code = part && read_code(dxil, part, debug, &error);
    if (!debug->has_code) {
        debug->hint = part ? dxf_text_format(dxil->arena, "its debug information is damaged: %s",
                                             error.message)
                           : missing_lines_hint(dxil);
        read_resource_names(dxil, debug);
        return debug;
    }
    debug->hint = "the compiler recorded no line for some instructions";
    const struct dxf_part *sources = dxf_container_part(holder, "SRCI");
    if (sources) /* the module then holds only an empty stand-in */
        debug->sources = dxf_sources_read(dxil->arena, sources->data, dxil->options);
    return debug;
}

static bool is_separator(char letter)
{
    return letter == '/' || letter == '\\';
}

static const char *without_dot_folders(const char *path)
{
    while (path[0] == '.' && is_separator(path[1]))
        path += 2;
    return path;
}

/* DXC spells one file in several ways: with either separator, and with or without "./". */
static bool same_path(const char *a, const char *b)
{
    a = without_dot_folders(a);
    b = without_dot_folders(b);
    while (*a && (*a == *b || (is_separator(*a) && is_separator(*b)))) {
        bool after_separator = is_separator(*a);
        a = after_separator ? without_dot_folders(a + 1) : a + 1;
        b = after_separator ? without_dot_folders(b + 1) : b + 1;
    }
    return *a == *b;
}

const char *dxf_debug_source_line(const struct dxf_debug *debug, const char *file, uint32_t line)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    for (uint32_t i = 0; debug && i < debug->sources.count; i++) {
        if (!same_path(debug->sources.at[i].name, file))
            continue;
        const char *text = debug->sources.at[i].text;
        text += dxf_text_starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
        for (; line > 1 && *text; line--) {
            text += strcspn(text, "\r\n");
            text += text[0] == '\r' && text[1] == '\n' ? 2 : text[0] != '\0';
        }
        return *text ? dxf_text_copy(debug->arena, text, strcspn(text, "\r\n")) : NULL;
    }
    return NULL;
}
