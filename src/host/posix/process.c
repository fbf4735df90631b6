#include "host/process.h"

#include "host/error.h"
#include "host/posix/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_END,
    WRITE_END
};

/* Returns an errno value. */
static int spawn(const char *path, int input, int output, pid_t *id)
{
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    char *arguments[] = {(char *)path, NULL};
    if (posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) ||
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) ||
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0))
        failure = ENOMEM;
    else
        failure = posix_spawn(id, path, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool host_process_start(const char *path, struct host_process *process, struct dxf_error *error)
{
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    pid_t id = 0;
    bool piped = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0;
    int failure = piped ? spawn(path, input[READ_END], output[WRITE_END], &id) : errno;
    close(input[READ_END]);
    close(output[WRITE_END]);
    *process = (struct host_process){id, input[WRITE_END], output[READ_END]};
    if (!failure)
        return true;
    close(input[WRITE_END]);
    close(output[READ_END]);
    errno = failure;
    return host_fail_system(error);
}

bool host_process_write(const struct host_process *process, const void *data, size_t size)
{
    return posix_write_all((int)process->input, data, size);
}

enum host_reply host_process_read(const struct host_process *process, void *buffer, size_t size,
                                  unsigned timeout_seconds)
{
    struct pollfd output = {.fd = (int)process->output, .events = POLLIN};
    for (size_t done = 0; done < size;) {
        if (poll(&output, 1, (int)timeout_seconds * 1000) == 0)
            return HOST_REPLY_TIMED_OUT;
        ssize_t count = read(output.fd, (char *)buffer + done, size - done);
        if (count <= 0)
            return HOST_REPLY_ENDED;
        done += (size_t)count;
    }
    return HOST_REPLY_COMPLETE;
}

void host_process_stop(const struct host_process *process)
{
    kill((pid_t)process->id, SIGKILL);
    close((int)process->input);
    close((int)process->output);
    waitpid((pid_t)process->id, NULL, 0);
}
