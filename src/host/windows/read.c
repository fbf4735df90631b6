#include "host/error.h"
#include "host/file.h"
#include "host/windows/win32.h"

#include <string.h>
#include <wchar.h>

bool host_is_separator(char character)
{
    return character == '/' || character == '\\';
}

bool win32_widen_path(const char *path, struct win32_path *wide)
{
    static const wchar_t drive_prefix[] = L"\\\\?\\", share_prefix[] = L"\\\\?\\UNC\\";
    enum {
        ROOM = WIN32_MAX_PATH - DXF_COUNT(share_prefix)
    };
    struct win32_path given;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given.text, WIN32_MAX_PATH))
        return false;
    wchar_t *full = wide->text;
    DWORD length = GetFullPathNameW(given.text, ROOM, full, NULL);
    if (length >= ROOM)
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    if (length == 0 || length >= ROOM)
        return false;
    bool is_share = wcsncmp(full, L"\\\\", 2) == 0;
    if (is_share && (full[2] == L'?' || full[2] == L'.')) /* has a prefix, or is a device */
        return true;
    const wchar_t *prefix = is_share ? share_prefix : drive_prefix;
    size_t dropped = is_share ? 2 : 0;
    wmemmove(full + wcslen(prefix), full + dropped, length + 1 - dropped);
    wmemcpy(full, prefix, wcslen(prefix));
    return true;
}

void win32_add_utf8(struct text *text, const wchar_t *wide)
{
    char narrow[3 * WIN32_MAX_PATH];
    if (WideCharToMultiByte(CP_UTF8, 0, wide, -1, narrow, sizeof narrow, NULL, NULL))
        text_add_string(text, narrow);
    else
        text->failed = true;
}

HANDLE win32_open(const char *path, DWORD access)
{
    struct win32_path wide;
    if (!win32_widen_path(path, &wide))
        return INVALID_HANDLE_VALUE;
    return CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

bool host_status(const char *path, struct host_status *status, struct dxf_error *error)
{
    HANDLE file = win32_open(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE)
        return host_fail_system(error);
    BY_HANDLE_FILE_INFORMATION found;
    *status = (struct host_status){.kind = HOST_SPECIAL};
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &found))
        *status = (struct host_status){
            found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? HOST_FOLDER : HOST_FILE,
            (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow, found.dwVolumeSerialNumber,
            (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow};
    CloseHandle(file);
    return true;
}

static enum host_kind kind_of_entry(const WIN32_FIND_DATAW *entry)
{
    if (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT)
        return HOST_UNKNOWN;
    return entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? HOST_FOLDER : HOST_FILE;
}

static HANDLE start_listing(const char *path, WIN32_FIND_DATAW *first)
{
    struct win32_path pattern;
    if (!win32_widen_path(path, &pattern))
        return INVALID_HANDLE_VALUE;
    wcscat(pattern.text, pattern.text[wcslen(pattern.text) - 1] == L'\\' ? L"*" : L"\\*");
    return FindFirstFileExW(pattern.text, FindExInfoBasic, first, FindExSearchNameMatch, NULL,
                            FIND_FIRST_EX_LARGE_FETCH);
}

bool host_list_folder(const char *path, host_entry_function *found, void *user,
                      struct dxf_error *error)
{
    WIN32_FIND_DATAW entry;
    HANDLE listing = start_listing(path, &entry);
    if (listing == INVALID_HANDLE_VALUE) /* an empty drive has not even "." */
        return GetLastError() == ERROR_FILE_NOT_FOUND || host_fail_system(error);
    do {
        char name[3 * DXF_COUNT(entry.cFileName)];
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            found(user, name, kind_of_entry(&entry));
    } while (FindNextFileW(listing, &entry));
    bool listed = GetLastError() == ERROR_NO_MORE_FILES || host_fail_system(error);
    FindClose(listing);
    return listed;
}

bool host_open(const char *path, struct host_file *file, struct dxf_error *error)
{
    HANDLE handle = INVALID_HANDLE_VALUE, self = GetCurrentProcess();
    if (strcmp(path, "-") != 0)
        handle = win32_open(path, GENERIC_READ);
    else if (!DuplicateHandle(self, GetStdHandle(STD_INPUT_HANDLE), self, &handle, 0, FALSE,
                              DUPLICATE_SAME_ACCESS))
        return host_fail_system(error);
    file->handle = (intptr_t)handle;
    return handle != INVALID_HANDLE_VALUE || host_fail_system(error);
}

void host_open_files(const char *const *paths, size_t count, struct host_file *files)
{
    for (size_t i = 0; i < count; i++)
        files[i].handle = paths[i] ? (intptr_t)win32_open(paths[i], GENERIC_READ) : HOST_NOT_OPEN;
}

bool host_read(struct host_file file, void *buffer, size_t size, size_t *got,
               struct dxf_error *error)
{
    DWORD count = 0;
    bool read = ReadFile((HANDLE)file.handle, buffer, (DWORD)DXF_MIN(size, WIN32_MAX_TRANSFER),
                         &count, NULL);
    *got = count;
    return read || GetLastError() == ERROR_BROKEN_PIPE || host_fail_system(error);
}

int64_t host_seek(struct host_file file, int64_t offset, int whence)
{
    /* FILE_BEGIN, FILE_CURRENT and FILE_END have the values of `whence`. */
    LARGE_INTEGER position;
    bool moved = GetFileType((HANDLE)file.handle) == FILE_TYPE_DISK &&
                 SetFilePointerEx((HANDLE)file.handle, (LARGE_INTEGER){.QuadPart = offset},
                                  &position, (DWORD)whence);
    return moved ? position.QuadPart : -1;
}

void host_close(struct host_file file)
{
    CloseHandle((HANDLE)file.handle);
}

void host_close_files(struct host_file *files, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (files[i].handle != HOST_NOT_OPEN)
            host_close(files[i]);
        files[i].handle = HOST_NOT_OPEN;
    }
}
