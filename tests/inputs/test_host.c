/* Writing a file whole or not at all, and child processes. Each test runs in an empty folder. */
#include "host/file.h"
#include "host/process.h"
#include "host/system.h"
#include "support.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void count_entry(void *user, const char *name, enum host_kind kind)
{
    (void)name;
    (void)kind;
    ++*(size_t *)user;
}

static void remove_entry(void *user, const char *name, enum host_kind kind)
{
    (void)user;
    (void)kind;
    remove(name);
}

static int enter_folder(void **state)
{
    char *folder = *state = strdup("/tmp/dxflags-test-XXXXXX");
    return !mkdtemp(folder) || chdir(folder) || !host_write_file("out", "old", 3, NULL);
}

static int leave_folder(void **state)
{
    host_list_folder(".", remove_entry, NULL, NULL);
    int failed = chdir("/") || rmdir(*state);
    free(*state);
    return failed;
}

static void assert_folder(size_t entry_count, const char *path, const char *content)
{
    size_t count = 0;
    struct text found = {0};
    assert_true(host_list_folder(".", count_entry, &count, NULL));
    assert_int_equal(count, entry_count);
    assert_true(host_read_file(path, 100, &found, NULL));
    assert_string_equal(text_string(&found), content);
    text_free(&found);
}

static void keeps_the_mode(void **state)
{
    (void)state;
    struct stat after;
    assert_int_equal(chmod("out", 0751), 0);
    assert_true(host_write_file("out", "new", 3, NULL));
    assert_int_equal(stat("out", &after), 0);
    assert_int_equal(after.st_mode & 0777, 0751);
    assert_folder(1, "out", "new");
}

static void follows_links_also_to_a_new_file(void **state)
{
    (void)state;
    assert_false(symlink("out", "near") || symlink("near", "far") || symlink("made", "dangling") ||
                 symlink("loop", "loop"));
    assert_true(host_write_file("./far", "new", 3, NULL));
    assert_folder(5, "out", "new");
    assert_true(host_write_file("dangling", "more", 4, NULL));
    assert_false(host_write_file("loop", "", 0, NULL));
    assert_folder(6, "made", "more");
}

static void writes_into_a_pipe(void **state)
{
    (void)state;
    int ends[2];
    char path[32], got[4] = "";
    require(pipe(ends) == 0);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    assert_true(host_write_file(path, "new", 3, NULL));
    assert_int_equal(read(ends[0], got, 3), 3);
    assert_string_equal(got, "new");
    close(ends[0]);
    close(ends[1]);
}

static void interrupt(int number)
{
    (void)number;
    raise(SIGTERM);
}

/* The wait status of a child whose disk has room for half of what it writes. */
static int write_too_much(void (*when_full)(int))
{
    pid_t child = fork();
    if (child == 0) {
        struct dxf_error error;
        host_start(&(int){0}, &(char **){NULL});
        if (when_full)
            signal(SIGXFSZ, when_full);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
        _exit(host_write_file("out", "too long", 8, &error) ||
              strcmp(error.message, "File too large") != 0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

static void a_full_disk_leaves_the_old_file(void **state)
{
    (void)state;
    assert_int_equal(write_too_much(NULL), 0);
    assert_folder(1, "out", "old");
}

static void an_interrupt_leaves_the_old_file(void **state)
{
    (void)state;
    int status = write_too_much(interrupt);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    assert_folder(1, "out", "old");
}

static void reads_up_to_the_limit(void **state)
{
    (void)state;
    struct text content = {0};
    assert_true(host_read_file("out", 3, &content, NULL));
    assert_false(host_read_file("out", 2, &content, NULL));
    text_free(&content);
}

static void talks_to_a_child(void **state)
{
    (void)state;
    struct host_process child;
    char reply[5] = "";
    assert_false(host_process_start("./absent", &child, NULL));
    require(host_process_start("/bin/sh", &child, NULL));
    assert_int_equal(host_process_read(&child, reply, 1, 0), HOST_REPLY_TIMED_OUT);
    assert_true(host_process_write(&child, "echo pong; exit\n", 16));
    assert_int_equal(host_process_read(&child, reply, 4, 60), HOST_REPLY_COMPLETE);
    assert_string_equal(reply, "pong");
    assert_int_equal(host_process_read(&child, reply, 2, 60), HOST_REPLY_ENDED);
    host_process_stop(&child);
}

static void closes_the_files_that_it_is_given_and_no_other(void **state)
{
    (void)state;
    const char *const paths[] = {"out", "out", NULL, "missing", "out", "out", "out"};
    struct host_file files[DXF_COUNT(paths)], opened[DXF_COUNT(paths)];
    host_open_files(paths, DXF_COUNT(paths), files);
    memcpy(opened, files, sizeof files);
    const size_t kept = 5;
    files[kept].handle = HOST_NOT_OPEN;
    host_close_files(files, DXF_COUNT(files));
    for (size_t i = 0; i < DXF_COUNT(files); i++) {
        assert_int_equal(opened[i].handle == HOST_NOT_OPEN, i == 2 || i == 3);
        assert_int_equal(files[i].handle, HOST_NOT_OPEN);
        assert_int_equal(close((int)opened[i].handle) == 0, i == kept);
    }
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(keeps_the_mode),
        IN_FOLDER(follows_links_also_to_a_new_file),
        IN_FOLDER(writes_into_a_pipe),
        IN_FOLDER(a_full_disk_leaves_the_old_file),
        IN_FOLDER(an_interrupt_leaves_the_old_file),
        IN_FOLDER(reads_up_to_the_limit),
        IN_FOLDER(talks_to_a_child),
        IN_FOLDER(closes_the_files_that_it_is_given_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
