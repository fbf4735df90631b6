#include "host/system.h"

#include "host/error.h"
#include "host/posix/posix.h"

#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool host_fail_system(struct dxf_error *error)
{
    return errno == ENOMEM ? host_fail_memory(error)
                           : host_fail(error, DXF_E_ARGUMENT, "%s", strerror(errno));
}

/* It never returns into a system call, so none needs to handle EINTR. */
static void on_interrupt(int number)
{
    posix_remove_unfinished();
    posix_write_all(STDERR_FILENO, HOST_INTERRUPTED, sizeof HOST_INTERRUPTED - 1);
    signal(number, SIG_DFL);
    raise(number);
}

bool host_start(int *argc, char ***argv)
{
    static const int interrupts[] = {SIGHUP, SIGINT, SIGTERM};
    (void)argc;
    (void)argv;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < DXF_COUNT(interrupts); i++) {
        struct sigaction inherited;
        sigaction(interrupts[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) /* as under nohup */
            sigaction(interrupts[i], &(struct sigaction){.sa_handler = on_interrupt}, NULL);
    }
    return true;
}

bool host_is_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

unsigned host_core_count(void)
{
    cpu_set_t cores;
    long count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                                 : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

bool host_executable_path(struct text *path)
{
    char found[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", found, sizeof found);
    if (length > 0)
        text_add(path, found, (size_t)length);
    return length > 0 && !path->failed;
}

static locale_t utf8_locale;

static void create_utf8_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

void host_use_utf8_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_utf8_locale);
    uselocale(utf8_locale);
}
