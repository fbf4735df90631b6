#include "host/system.h"

#include "host/error.h"
#include "host/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

bool host_fail_system(struct dxf_error *error)
{
    DWORD code = GetLastError();
    if (code == ERROR_NOT_ENOUGH_MEMORY || code == ERROR_OUTOFMEMORY)
        return host_fail_memory(error);
    wchar_t wide[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, code, 0, wide, DXF_COUNT(wide), NULL);
    while (length && (wide[length - 1] == L' ' || wide[length - 1] == L'.'))
        length--;
    if (length == 0)
        return host_fail(error, DXF_E_ARGUMENT, "Windows error %lu", code);
    wide[length] = L'\0';
    struct text message = {0};
    win32_add_utf8(&message, wide);
    host_fail(error, DXF_E_ARGUMENT, "%s", text_string(&message));
    text_free(&message);
    return false;
}

/* The console outlives the program. */
static UINT original_code_page;

static void restore_console(void)
{
    SetConsoleOutputCP(original_code_page);
}

static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    win32_stop_writing();
    win32_write_all(GetStdHandle(STD_ERROR_HANDLE), HOST_INTERRUPTED, sizeof HOST_INTERRUPTED - 1);
    restore_console();
    return FALSE; /* the default handler then ends the process */
}

/* The arguments last as long as the program. */
static bool get_utf8_arguments(int *argc, char ***argv)
{
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
    *argv = wide ? calloc((size_t)*argc + 1, sizeof **argv) : NULL;
    bool converted = *argv != NULL;
    for (int i = 0; converted && i < *argc; i++) {
        struct text argument = {0};
        win32_add_utf8(&argument, wide[i]);
        text_add(&argument, "", 1); /* an empty argument needs memory too */
        (*argv)[i] = argument.data;
        converted = !argument.failed;
    }
    LocalFree(wide);
    return converted;
}

bool host_start(int *argc, char ***argv)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    original_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    return get_utf8_arguments(argc, argv);
}

bool host_is_terminal(FILE *stream)
{
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

unsigned host_core_count(void)
{
    DWORD_PTR allowed, present;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != present)
        return (unsigned)__builtin_popcountll(allowed);
    return DXF_MAX(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}

bool host_executable_path(struct text *path)
{
    struct win32_path found;
    if (!GetModuleFileNameW(NULL, found.text, WIN32_MAX_PATH))
        return false;
    win32_add_utf8(path, found.text);
    return !path->failed;
}

void host_use_utf8_locale(void)
{
    /* Libraries keep names as UTF-16 here. */
}
