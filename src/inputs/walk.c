#include "inputs/walk.h"

#include "host/error.h"
#include "inputs/exclude.h"

#include <stdlib.h>
#include <string.h>

#define MAX_LIST_SIZE ((size_t)256 << 20)

struct folder {
    struct folder *parent;
    uint64_t identity[2];
    size_t path_size;    /* with the separator after it */
    struct text entries; /* each a byte of enum host_kind, a name and a NUL */
    const char **names;
    size_t count, next;
};

static void add_dependency(struct walk *walk, const char *path)
{
    if (walk->request->dependencies && strcmp(path, "-") != 0)
        text_add(walk->request->dependencies, path, strlen(path) + 1);
}

static void add_entry(void *user, const char *name, enum host_kind kind)
{
    /* Version control keeps old copies of the shaders in these. */
    static const char *const ignored[] = {".git", ".hg", ".svn"};
    struct folder *folder = user;
    for (size_t i = 0; kind != HOST_FILE && i < DXF_COUNT(ignored); i++) {
        if (strcmp(name, ignored[i]) == 0)
            return;
    }
    text_add(&folder->entries, &(char){(char)kind}, 1);
    text_add(&folder->entries, name, strlen(name) + 1);
    folder->count++;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool list_sorted(struct folder *folder, const char *path, struct dxf_error *error)
{
    if (!host_list_folder(path, add_entry, folder, error))
        return false;
    folder->names = calloc(folder->count + 1, sizeof *folder->names);
    if (!folder->names || folder->entries.failed)
        return host_fail_memory(error);
    const char *entry = folder->entries.data;
    for (size_t i = 0; i < folder->count; i++) {
        folder->names[i] = entry + 1;
        entry += strlen(entry + 1) + 2;
    }
    qsort(folder->names, folder->count, sizeof *folder->names, compare_names);
    return true;
}

static void leave_folder(struct walk *walk)
{
    struct folder *folder = walk->folder;
    walk->folder = folder->parent;
    text_free(&folder->entries);
    free(folder->names);
    free(folder);
}

/* Nothing is lost by skipping such a folder: its files get their answers under the other name.
 * Folders that link to each other would otherwise be walked in every possible order. */
static bool is_walked_elsewhere(struct walk *walk, const uint64_t identity[2], bool is_link)
{
    if (!is_link)
        return false;
    for (const struct folder *open = walk->folder; open; open = open->parent) {
        if (memcmp(open->identity, identity, sizeof open->identity) == 0)
            return true;
    }
    size_t visits = tally_add(&walk->linked_folders, identity, 2 * sizeof *identity);
    walk->failed |= visits == 0;
    return visits != 1;
}

static bool enter_folder(struct walk *walk, const struct host_status *status, bool is_link)
{
    struct folder entered = {.parent = walk->folder, .identity = {status->volume, status->index}};
    if (is_walked_elsewhere(walk, entered.identity, is_link))
        return true;
    struct folder *folder = malloc(sizeof *folder);
    if (!folder)
        return host_fail_memory(&walk->error);
    *folder = entered;
    walk->folder = folder;
    const char *path = text_string(&walk->path);
    if (!list_sorted(folder, path, &walk->error)) {
        leave_folder(walk);
        return false;
    }
    add_dependency(walk, path);
    if (*host_base_name(path))
        text_add_string(&walk->path, "/");
    folder->path_size = walk->path.size;
    if (!folder->parent)
        walk->name_offset = folder->path_size;
    return true;
}

/* Looks at `walk->path`. True when that gives a file, or a problem. */
static bool examine(struct walk *walk, enum host_kind listed_kind, struct walked_file *file)
{
    const char *path = text_string(&walk->path);
    bool is_named = !walk->folder;
    size_t base_offset = (size_t)(host_base_name(path) - path);
    if (is_excluded(walk->request, path, base_offset))
        return false;

    bool is_stream = is_named && (strcmp(path, "-") == 0 || walk->request->content.data);
    struct host_status status = {.kind = is_stream ? HOST_SPECIAL : HOST_FILE};
    bool readable =
        listed_kind == HOST_FILE || is_stream || host_status(path, &status, &walk->error);
    if (readable && status.kind == HOST_FOLDER) {
        if (enter_folder(walk, &status, !is_named && listed_kind == HOST_UNKNOWN))
            return false;
        readable = false;
    } else if (is_named && is_excluded(walk->request, path, 0)) {
        return false;
    }
    if (readable && status.kind == HOST_FILE)
        add_dependency(walk, path);
    *file = (struct walked_file){.path = path,
                                 .problem = readable ? "" : walk->error.message,
                                 .name_offset = is_named ? base_offset : walk->name_offset,
                                 .is_named = is_named,
                                 .is_special = status.kind == HOST_SPECIAL};
    return true;
}

static bool step_in_folder(struct walk *walk, struct walked_file *file)
{
    struct folder *folder = walk->folder;
    if (folder->next == folder->count) {
        leave_folder(walk);
        return false;
    }
    const char *name = folder->names[folder->next++];
    text_truncate(&walk->path, folder->path_size);
    text_add_string(&walk->path, name);
    return examine(walk, (enum host_kind)name[-1], file);
}

static bool examine_named(struct walk *walk, const char *path, size_t size,
                          struct walked_file *file)
{
    tally_free(&walk->linked_folders);
    text_truncate(&walk->path, 0);
    text_add(&walk->path, path, size);
    return examine(walk, HOST_UNKNOWN, file);
}

static bool step_in_list(struct walk *walk, struct walked_file *file)
{
    const char *line = walk->list.data + walk->list_offset;
    const char *end = line + strcspn(line, "\n");
    walk->list_offset += (size_t)(end - line) + 1;
    line += strspn(line, " \t");
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    if (line == end || *line == '#')
        return false;
    if (end - line > 2 && *line == '"' && end[-1] == '"') {
        line++;
        end--;
    }
    return examine_named(walk, line, (size_t)(end - line), file);
}

static bool step_in_request(struct walk *walk, struct walked_file *file)
{
    const char *path = walk->request->paths[walk->next_path++];
    if (path[0] != '@')
        return examine_named(walk, path, strlen(path), file);
    walk->list_offset = 0;
    if (host_read_text(path + 1, MAX_LIST_SIZE, &walk->list, &walk->error)) {
        add_dependency(walk, path + 1);
        return false;
    }
    text_free(&walk->list);
    *file = (struct walked_file){.path = path, .problem = walk->error.message, .is_named = true};
    return true;
}

bool walk_has_ended(const struct walk *walk)
{
    return walk->failed || (!walk->folder && walk->list_offset >= walk->list.size &&
                            walk->next_path == walk->request->path_count);
}

bool walk_next(struct walk *walk, struct walked_file *file)
{
    bool found = false;
    while (!found && !walk_has_ended(walk)) {
        if (walk->folder)
            found = step_in_folder(walk, file);
        else if (walk->list_offset < walk->list.size)
            found = step_in_list(walk, file);
        else
            found = step_in_request(walk, file);
        walk->failed |= walk->path.failed;
    }
    return found && !walk->failed;
}

void walk_free(struct walk *walk)
{
    while (walk->folder)
        leave_folder(walk);
    tally_free(&walk->linked_folders);
    text_free(&walk->list);
    text_free(&walk->path);
}
