#include "host/process.h"

#include "host/error.h"
#include "host/windows/win32.h"

#define PIPE_SIZE (1 << 20)

/* A child inherits every handle that is inheritable at that moment, so one starts at a time. */
static SRWLOCK starting = SRWLOCK_INIT;

static bool allow_inheriting(HANDLE handle)
{
    return SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
}

static bool spawn(const char *path, struct host_process *process, struct dxf_error *error)
{
    struct win32_path program;
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION child = {0};
    HANDLE input = NULL, output = NULL;
    bool started = win32_widen_path(path, &program) &&
                   CreatePipe(&startup.hStdInput, &input, NULL, PIPE_SIZE) &&
                   CreatePipe(&output, &startup.hStdOutput, NULL, PIPE_SIZE) &&
                   allow_inheriting(startup.hStdInput) && allow_inheriting(startup.hStdOutput) &&
                   CreateProcessW(program.text, NULL, NULL, NULL, TRUE, DETACHED_PROCESS, NULL,
                                  NULL, &startup, &child);
    *process = (struct host_process){(intptr_t)child.hProcess, (intptr_t)input, (intptr_t)output};
    if (!started) {
        host_fail_system(error);
        host_process_stop(process);
    }
    CloseHandle(child.hThread);
    CloseHandle(startup.hStdInput);
    CloseHandle(startup.hStdOutput);
    return started;
}

bool host_process_start(const char *path, struct host_process *process, struct dxf_error *error)
{
    /* The child inherits this, so that a crash opens no dialog box. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    AcquireSRWLockExclusive(&starting);
    bool started = spawn(path, process, error);
    ReleaseSRWLockExclusive(&starting);
    return started;
}

bool host_process_write(const struct host_process *process, const void *data, size_t size)
{
    return win32_write_all((HANDLE)process->input, data, size);
}

struct watchdog {
    HANDLE child;
    bool has_fired;
};

static void CALLBACK end_child(void *user, BOOLEAN is_timer)
{
    struct watchdog *watchdog = user;
    (void)is_timer;
    watchdog->has_fired = true;
    TerminateProcess(watchdog->child, 1);
}

/* A read from an anonymous pipe cannot time out, but it returns when the child is ended. */
enum host_reply host_process_read(const struct host_process *process, void *buffer, size_t size,
                                  unsigned timeout_seconds)
{
    struct watchdog watchdog = {.child = (HANDLE)process->id};
    HANDLE timer;
    if (!CreateTimerQueueTimer(&timer, NULL, end_child, &watchdog, timeout_seconds * 1000, 0, 0))
        return HOST_REPLY_ENDED;
    size_t done = 0;
    DWORD count;
    while (done < size && ReadFile((HANDLE)process->output, (char *)buffer + done,
                                   (DWORD)DXF_MIN(size - done, WIN32_MAX_TRANSFER), &count, NULL))
        done += count;
    DeleteTimerQueueTimer(NULL, timer, INVALID_HANDLE_VALUE); /* waits for a running callback */
    if (watchdog.has_fired)
        return HOST_REPLY_TIMED_OUT;
    return done == size ? HOST_REPLY_COMPLETE : HOST_REPLY_ENDED;
}

void host_process_stop(const struct host_process *process)
{
    TerminateProcess((HANDLE)process->id, 1);
    CloseHandle((HANDLE)process->input);
    CloseHandle((HANDLE)process->output);
    WaitForSingleObject((HANDLE)process->id, INFINITE);
    CloseHandle((HANDLE)process->id);
}
