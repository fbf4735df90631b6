/* A baseline as a file: a heading, each shader's name and profile, and an end. */
#include "base/error.h"
#include "diff/baseline.h"

#define LOCK_WORD "dxflags-lock"
#define SHADER_WORD "shader"
/* Without it, a file that was cut short would pass for a smaller baseline. */
#define END_WORD "end"

/* Raise it for anything that an earlier release could not read, such as a new kind of row. */
enum {
    LOCK_VERSION = 1
};

static const char legend[] =
    "# Written by `dxflags lock`. Three values are declared/expected/needed. A rule with + makes\n"
    "# the validator ask for more, one with - for less, and one with ! is not in force.\n";

/* The validator line that most shaders have. It is written once, at the top, so that a compiler
 * upgrade changes one line for that and not one per shader. */
static struct dxf_bytes usual_context(struct dxf_arena *arena, const struct dxf_baseline *baseline,
                                      const struct dxf_baseline_entry *const *sorted)
{
    struct dxf_map first_user = {0};
    uint32_t *uses = DXF_NEW(arena, uint32_t, baseline->entries.count);
    struct dxf_bytes usual = {0};
    for (uint32_t i = 0, most = 0; uses && i < baseline->entries.count; i++) {
        struct dxf_bytes context = baseline->profiles.at[sorted[i]->profile].context;
        if (!context.size)
            continue;
        uint32_t count = ++uses[dxf_map_intern(arena, &first_user, context.data, context.size, i)];
        if (count > most) {
            most = count;
            usual = context;
        }
    }
    return usual;
}

static void write_bytes(struct dxf_writer *out, struct dxf_bytes bytes)
{
    dxf_writer_bytes(out, bytes.data, bytes.size);
}

static void write_lock(struct dxf_writer *out, const struct dxf_baseline *baseline,
                       const struct dxf_baseline_entry *const *sorted, struct dxf_bytes usual)
{
    dxf_write_text(out, LOCK_WORD " ");
    dxf_write_number(out, LOCK_VERSION, 10);
    dxf_write_text(out, "\n");
    dxf_write_text(out, legend);
    if (usual.size)
        dxf_writer_bytes(out, usual.data + strlen(DXF_INDENT), usual.size - strlen(DXF_INDENT));
    for (uint32_t i = 0; i < baseline->entries.count; i++) {
        const struct dxf_stored_profile *profile = &baseline->profiles.at[sorted[i]->profile];
        dxf_write_word(out, SHADER_WORD " ", sorted[i]->name);
        dxf_write_text(out, " ");
        write_bytes(out, profile->heading);
        if (!dxf_bytes_equal(profile->context, usual))
            write_bytes(out, profile->context);
        write_bytes(out, profile->rows);
    }
    dxf_write_text(out, END_WORD "\n");
}

static bool can_be_locked(const struct dxf_baseline *baseline, struct dxf_error *error)
{
    uint64_t size = sizeof legend + sizeof LOCK_WORD + sizeof END_WORD;
    for (uint32_t i = 0; i < baseline->entries.count; i++) {
        const struct dxf_baseline_entry *entry = &baseline->entries.at[i];
        if (entry->problem)
            return DXF_FAIL(error, DXF_E_REFUSED, "%s: %s", entry->path, entry->problem);
        size += sizeof(SHADER_WORD "   ") + DXF_ESCAPE_SIZE * strlen(entry->name) +
                strlen(baseline->profiles.at[entry->profile].text);
    }
    return size <= DXF_MAX_LOCK_SIZE ||
           DXF_FAIL(error, DXF_E_REFUSED, "the lock file could pass the limit of %zu MB",
                    DXF_MAX_LOCK_SIZE >> 20);
}

enum dxf_status dxf_baseline_write_lock(dxf_baseline *baseline, struct dxf_bytes *out,
                                        struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (!out) {
        dxf_error_set(&failure, DXF_E_ARGUMENT, "there is no place for the lock file");
        return dxf_error_return(&failure, error);
    }
    *out = (struct dxf_bytes){0};
    if (!dxf_baseline_is_whole(baseline, &failure) || !can_be_locked(baseline, &failure))
        return dxf_error_return(&failure, error);
    struct dxf_writer writer = {.arena = &baseline->arena};
    const struct dxf_baseline_entry **sorted = dxf_baseline_sorted(writer.arena, baseline);
    if (sorted)
        write_lock(&writer, baseline, sorted, usual_context(writer.arena, baseline, sorted));
    if (writer.arena->failed)
        (void)DXF_NO_MEMORY(&failure);
    else
        *out = dxf_writer_result(&writer);
    return dxf_error_return(&failure, error);
}

bool dxf_is_lock(const void *text, size_t size)
{
    struct dxf_error unused = {DXF_OK};
    struct dxf_words words = dxf_words_start(NULL, text, text ? size : 0, &unused);
    return dxf_words_accept(&words, LOCK_WORD);
}

static bool read_version(struct dxf_words *words)
{
    if (!dxf_words_accept(words, LOCK_WORD))
        return DXF_DAMAGED(words->error, "not a lock file: it does not start with " LOCK_WORD);
    const char *text = dxf_words_optional(words);
    uint32_t version = 0;
    if (!text || !dxf_read_number(&text, 10, &version) || *text || version == 0)
        return dxf_words_fail(words, "expected the version of the lock format");
    if (version > LOCK_VERSION)
        return DXF_FAIL(words->error, DXF_E_REFUSED,
                        "lock format version %u is newer than version %d, which dxflags %s reads; "
                        "upgrade dxflags",
                        (unsigned)version, LOCK_VERSION, DXF_VERSION_TEXT);
    return dxf_words_end_line(words);
}

/* Writing each profile again makes it the same text, whatever an editor did to its blanks. */
static bool read_shader(struct dxf_words *words, const struct dxf_rule_context *usual,
                        struct dxf_baseline *baseline)
{
    dxf_arena_reset(words->arena);
    const char *name = dxf_words_required(words, "the shader's name");
    struct dxf_parsed_profile parsed;
    if (!name || !dxf_profile_read(words, usual, &parsed))
        return false;
    struct dxf_profile profile = {dxf_profile_write(words->arena, &parsed), NULL};
    return words->arena->failed ? DXF_NO_MEMORY(words->error)
                                : dxf_baseline_insert(baseline, name, NULL, &profile);
}

static bool read_end(struct dxf_words *words)
{
    if (words->at == words->end)
        return dxf_words_fail(words, "the file is cut short: its last line must be '" END_WORD "'");
    if (dxf_words_accept(words, "<<<<<<<"))
        return dxf_words_fail(words, "a merge conflict is not resolved; run `dxflags lock` again");
    if (dxf_words_accept(words, END_WORD) && !dxf_words_end_line(words))
        return false;
    return dxf_words_end_line(words);
}

static bool read_lock(struct dxf_words *words, struct dxf_arena *scratch,
                      struct dxf_baseline *baseline)
{
    struct dxf_rule_context usual = {0};
    if (!read_version(words) ||
        (dxf_words_accept(words, DXF_VALIDATOR_WORD) && !dxf_rule_context_read(words, &usual)))
        return false;
    words->arena = scratch;
    while (dxf_words_accept(words, SHADER_WORD)) {
        if (!read_shader(words, &usual, baseline))
            return false;
    }
    return read_end(words);
}

enum dxf_status dxf_baseline_read_lock(dxf_baseline *baseline, const void *text, size_t size,
                                       struct dxf_error *error)
{
    struct dxf_error failure = {DXF_OK};
    if (!dxf_baseline_is_whole(baseline, &failure))
        return dxf_error_return(&failure, error);
    if (size > DXF_MAX_LOCK_SIZE) {
        (void)DXF_DAMAGED(&baseline->failure, "the lock file is over the limit of %zu MB",
                          DXF_MAX_LOCK_SIZE >> 20);
    } else {
        struct dxf_arena scratch;
        dxf_arena_init(&scratch, &baseline->arena.allocator);
        struct dxf_words words =
            dxf_words_start(&baseline->arena, text, text ? size : 0, &baseline->failure);
        read_lock(&words, &scratch, baseline);
        dxf_arena_release(&scratch);
    }
    return dxf_error_return(&baseline->failure, error);
}
