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

static bool is_in_folder(const char *path, const char *folder, size_t size)
{
    return path && strncmp(path, folder, size) == 0 && !strchr(path + size, '/');
}

void host_open_files(const char *const *paths, size_t count, struct host_file *files)
{
    for (size_t first = 0, end; first < count; first = end) {
        const char *slash = paths[first] ? strrchr(paths[first], '/') : NULL;
        size_t size = slash ? (size_t)(slash + 1 - paths[first]) : 0;
        for (end = first + 1; size && end < count && is_in_folder(paths[end], paths[first], size);)
            end++;
        int folder = -1;
        char name[PATH_MAX];
        if (end - first > 1 && size < sizeof name) {
            *(char *)mempcpy(name, paths[first], size) = '\0';
            folder = open(name, FOR_READING | O_DIRECTORY);
        }
        for (size_t i = first; i < end; i++) {
            if (folder >= 0)
                files[i].handle = openat(folder, paths[i] + size, FOR_READING);
            else
                files[i].handle = paths[i] ? open(paths[i], FOR_READING) : HOST_NOT_OPEN;
        }
        if (folder >= 0)
            close(folder);
    }
}

size_t host_open_file_limit(void)
{
    long limit = sysconf(_SC_OPEN_MAX);
    return limit < 0 ? SIZE_MAX : (size_t)limit;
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
