#include "host/error.h"
#include "host/file.h"
#include "host/posix/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40

static char unfinished_path[PATH_MAX + 32];
static atomic_bool has_unfinished;

void posix_remove_unfinished(void)
{
    if (has_unfinished)
        unlink(unfinished_path);
}

bool posix_write_all(int descriptor, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, (const char *)data + done, size - done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

static bool write_in_place(const char *path, const void *data, size_t size, struct dxf_error *error)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0)
        return host_fail_system(error);
    bool written = posix_write_all(descriptor, data, size) || host_fail_system(error);
    close(descriptor);
    return written;
}

/* Unlike realpath(), this follows a link to a file that does not exist yet. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    char link[PATH_MAX];
    size_t kept = 0;
    for (int depth = 0; depth < MAX_LINKS; depth++) {
        if (kept + strlen(path) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(target + kept, path, strlen(path) + 1);
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
        path = link;
        kept = link[0] == '/' ? 0 : (size_t)(host_base_name(target) - target);
    }
    errno = ELOOP;
    return false;
}

static mode_t mode_of_new_files(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool replace(const char *target, mode_t mode, const void *data, size_t size,
                    struct dxf_error *error)
{
    snprintf(unfinished_path, sizeof unfinished_path, "%.*s.dxflags-XXXXXX",
             (int)(host_base_name(target) - target), target);
    has_unfinished = true;
    int descriptor = mkostemp(unfinished_path, O_CLOEXEC);
    bool replaced = descriptor >= 0;
    if (replaced) {
        fchmod(descriptor, mode); /* FAT and some shares have no modes, which is no failure */
        replaced = posix_write_all(descriptor, data, size) && fsync(descriptor) == 0 &&
                   rename(unfinished_path, target) == 0;
    }
    if (!replaced) {
        host_fail_system(error);
        posix_remove_unfinished();
    }
    has_unfinished = false;
    if (descriptor >= 0)
        close(descriptor);
    return replaced;
}

static bool is_standard_output(const struct stat *file)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
           output.st_ino == file->st_ino;
}

bool host_write_file(const char *path, const void *data, size_t size, struct dxf_error *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (strcmp(path, "-") == 0 || (exists && is_standard_output(&old)))
        return (fflush(stdout) == 0 && posix_write_all(STDOUT_FILENO, data, size)) ||
               host_fail_system(error);
    if (exists && !S_ISREG(old.st_mode))
        return write_in_place(path, data, size, error);
    /* A rename would get past the read-only bit, with which version control guards a file. */
    char target[PATH_MAX];
    if ((exists && access(path, W_OK) != 0) || !follow_links(path, target))
        return host_fail_system(error);
    return replace(target, exists ? old.st_mode & 0777 : mode_of_new_files(), data, size, error);
}
