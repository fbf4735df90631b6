#include "host/error.h"
#include "host/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOR_READING (O_RDONLY | O_CLOEXEC | O_NOCTTY)

bool host_is_separator(char character)
{
    return character == '/';
}

bool host_status(const char *path, struct host_status *status, struct dxf_error *error)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return host_fail_system(error);
    enum host_kind kind = S_ISREG(found.st_mode)   ? HOST_FILE
                          : S_ISDIR(found.st_mode) ? HOST_FOLDER
                                                   : HOST_SPECIAL;
    *status = (struct host_status){kind, (uint64_t)found.st_size, found.st_dev, found.st_ino};
    return true;
}

static enum host_kind kind_of_entry(const struct dirent *entry)
{
    switch (entry->d_type) {
    case DT_REG:
        return HOST_FILE;
    case DT_DIR:
        return HOST_FOLDER;
    default:
        return HOST_UNKNOWN;
    }
}

bool host_list_folder(const char *path, host_entry_function *found, void *user,
                      struct dxf_error *error)
{
    DIR *folder = opendir(path);
    if (!folder)
        return host_fail_system(error);
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            found(user, entry->d_name, kind_of_entry(entry));
    }
    bool listed = errno == 0 || host_fail_system(error);
    closedir(folder);
    return listed;
}

bool host_open(const char *path, struct host_file *file, struct dxf_error *error)
{
    file->handle =
        strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, FOR_READING);
    return file->handle >= 0 || host_fail_system(error);
}

/* A path that is too long to open whole must not open in two steps either. */
static bool is_in_folder(const char *path, const char *folder, size_t size)
{
    return path && strncmp(path, folder, size) == 0 && !strchr(path + size, '/') &&
           strlen(path) < PATH_MAX;
}

/* The folder that `path` is in, or AT_FDCWD if that will not open. */
static int open_folder(const char *path, size_t size)
{
    char name[PATH_MAX];
    memcpy(name, path, size);
    name[size] = '\0';
    int folder = open(name, FOR_READING | O_DIRECTORY);
    return folder < 0 ? AT_FDCWD : folder;
}

/* Opens files from the first on, while they share a folder. Returns how many it dealt with, or 0
 * when it must stop. A descriptor is the lowest that is free, so a high one says that few are. */
static size_t open_neighbours(const char *const *paths, size_t count, long ceiling,
                              struct host_file *files)
{
    const char *slash = strrchr(paths[0], '/');
    size_t size = slash ? (size_t)(slash + 1 - paths[0]) : 0, end = 0;
    while (end < count && is_in_folder(paths[end], paths[0], size))
        end++;
    int folder = size && end > 1 ? open_folder(paths[0], size) : AT_FDCWD;
    bool has_room = folder < ceiling;
    for (size_t i = 0; i < end && has_room; i++) {
        int handle = openat(folder, paths[i] + (folder == AT_FDCWD ? 0 : size), FOR_READING);
        has_room = handle < 0 ? errno != EMFILE && errno != ENFILE : handle < ceiling;
        if (has_room)
            files[i].handle = handle;
        else if (handle >= 0)
            close(handle);
    }
    if (folder != AT_FDCWD)
        close(folder);
    return has_room ? DXF_MAX(end, 1) : 0;
}

void host_open_files(const char *const *paths, size_t count, struct host_file *files)
{
    /* Three quarters of the limit are left for whatever else the program opens. */
    long ceiling = sysconf(_SC_OPEN_MAX) / 4;
    for (size_t i = 0; i < count; i++)
        files[i].handle = HOST_NOT_OPEN;
    for (size_t i = 0, done = 1; i < count && done; i += done)
        done = paths[i] ? open_neighbours(paths + i, count - i, ceiling, files + i) : 1;
}

bool host_read(struct host_file file, void *buffer, size_t size, size_t *got,
               struct dxf_error *error)
{
    ssize_t count = read((int)file.handle, buffer, size);
    *got = count > 0 ? (size_t)count : 0;
    return count >= 0 || host_fail_system(error);
}

int64_t host_seek(struct host_file file, int64_t offset, int whence)
{
    return lseek((int)file.handle, offset, whence);
}

void host_close(struct host_file file)
{
    close((int)file.handle);
}

/* Files that were opened together have descriptors in a row, which one call closes. */
void host_close_files(struct host_file *files, size_t count)
{
    for (size_t start = 0, end; start < count; start = end) {
        intptr_t first = files[start].handle;
        for (end = start + 1; end < count && first != HOST_NOT_OPEN &&
                              files[end].handle == files[end - 1].handle + 1;)
            end++;
        bool is_closed = first == HOST_NOT_OPEN;
#ifdef HAS_CLOSE_RANGE
        is_closed =
            is_closed || close_range((unsigned)first, (unsigned)files[end - 1].handle, 0) == 0;
#endif
        for (size_t i = start; i < end; i++) {
            if (!is_closed)
                host_close(files[i]);
            files[i].handle = HOST_NOT_OPEN;
        }
    }
}
