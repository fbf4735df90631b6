#include "host/error.h"
#include "host/file.h"
#include "host/windows/win32.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

/* Held while an unfinished file exists. */
static SRWLOCK writing = SRWLOCK_INIT;

void win32_stop_writing(void)
{
    AcquireSRWLockExclusive(&writing);
}

bool win32_write_all(HANDLE file, const void *data, size_t size)
{
    DWORD count;
    for (size_t done = 0; done < size; done += count) {
        if (!WriteFile(file, (const char *)data + done,
                       (DWORD)DXF_MIN(size - done, WIN32_MAX_TRANSFER), &count, NULL))
            return false;
    }
    return true;
}

static bool replace(const wchar_t *target, const void *data, size_t size, struct dxf_error *error)
{
    wchar_t unfinished[WIN32_MAX_PATH + 32];
    size_t folder_size = (size_t)(wcsrchr(target, L'\\') + 1 - target);
    wmemcpy(unfinished, target, folder_size);
    swprintf(unfinished + folder_size, 32, L".dxflags-%lu", GetCurrentProcessId());
    HANDLE file = CreateFileW(unfinished, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return host_fail_system(error);
    bool replaced =
        (win32_write_all(file, data, size) && FlushFileBuffers(file)) || host_fail_system(error);
    CloseHandle(file);
    replaced = replaced && (MoveFileExW(unfinished, target, MOVEFILE_REPLACE_EXISTING) ||
                            host_fail_system(error));
    if (!replaced)
        DeleteFileW(unfinished);
    return replaced;
}

static bool write_by_name(const char *path, HANDLE old, const void *data, size_t size,
                          struct dxf_error *error)
{
    struct win32_path target;
    /* Some virtual drives cannot tell the final name, but then they have no links either. */
    bool named = old != INVALID_HANDLE_VALUE &&
                 GetFinalPathNameByHandleW(old, target.text, WIN32_MAX_PATH, 0) != 0;
    if (old != INVALID_HANDLE_VALUE)
        CloseHandle(old);
    if (!named && !win32_widen_path(path, &target))
        return host_fail_system(error);
    AcquireSRWLockExclusive(&writing);
    bool replaced = replace(target.text, data, size, error);
    ReleaseSRWLockExclusive(&writing);
    return replaced;
}

bool host_write_file(const char *path, const void *data, size_t size, struct dxf_error *error)
{
    if (strcmp(path, "-") == 0)
        return (fflush(stdout) == 0 &&
                win32_write_all(GetStdHandle(STD_OUTPUT_HANDLE), data, size)) ||
               host_fail_system(error);
    HANDLE old = win32_open(path, GENERIC_WRITE);
    if (old == INVALID_HANDLE_VALUE && GetLastError() != ERROR_FILE_NOT_FOUND)
        return host_fail_system(error);
    if (old == INVALID_HANDLE_VALUE || GetFileType(old) == FILE_TYPE_DISK)
        return write_by_name(path, old, data, size, error);
    bool written = win32_write_all(old, data, size) || host_fail_system(error);
    CloseHandle(old);
    return written;
}
