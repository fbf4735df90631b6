/* What the Windows files share. On failure, GetLastError() tells why. */
#ifndef DXF_HOST_WINDOWS_WIN32_H
#define DXF_HOST_WINDOWS_WIN32_H

#include "host/text.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* In characters, with the NUL. */
#define WIN32_MAX_PATH 32768
/* The most that one call reads or writes. */
#define WIN32_MAX_TRANSFER ((size_t)1 << 30)

struct win32_path {
    wchar_t text[WIN32_MAX_PATH];
};

/* The absolute form, with the prefix that lifts the limit of 260 characters. */
bool win32_widen_path(const char *path, struct win32_path *wide);
void win32_add_utf8(struct text *text, const wchar_t *wide);

/* Opens what exists, a folder too, without getting in the way of a build that replaces it. */
HANDLE win32_open(const char *path, DWORD access);
bool win32_write_all(HANDLE file, const void *data, size_t size);
/* Waits for host_write_file() to finish or undo its file, and lets it start no other. */
void win32_stop_writing(void);

#endif
