/* The workers. All are alike, and the caller is the first.
 *
 * Jobs wait in one list, in input order, until their results are committed. A worker takes a few
 * files from the walk as a job. When it finds many shaders inside one file, it puts them into the
 * list ahead of its own job, in parcels that any worker may take. No job is added far from the
 * head of the list, which bounds the memory; the head never waits, so there is no deadlock. */
#include "host/system.h"
#include "inputs/batch.h"
#include "inputs/progress.h"
#include "inputs/scan.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#define MAX_WORKERS 256
#define MAX_FILES_PER_JOB 64
#define JOBS_PER_WORKER 32
#define PARCEL_SIZE ((size_t)256 << 10)
/* A larger shader is not copied into a parcel. */
#define MAX_PARCELED_SIZE ((size_t)8 << 20)
#define WORKER_STACK_SIZE ((size_t)1 << 20)

enum job_state {
    JOB_WAITING, /* a parcel that nobody has taken */
    JOB_RUNNING,
    JOB_DONE
};

struct job {
    struct job *next;
    enum job_state state;
    struct text parcel, results;
};

struct worker {
    struct run *run;
    struct worker *next;
    pthread_t thread;
    void *state; /* the sink's */
    struct scanner scanner;
    struct job *job;
    struct text files, parcel, result;
    uint64_t bytes_read; /* not yet added to the run's */
};

struct run {
    const struct input_request *request;
    const struct input_sink *sink;
    atomic_bool failed;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t changed;
    struct walk walk;
    size_t files_taken;
    struct job *head;
    size_t waiting_parcels;
    struct worker *workers;
    size_t worker_count, most_workers;
    uint64_t bytes_read;

    bool is_printing; /* the worker that set it owns these two, also without the lock */
    struct progress progress;
    size_t committed;
};

static void *work(void *user);

static void visit(struct worker *worker, const struct input *input, struct job *job)
{
    text_truncate(&worker->result, 0);
    worker->run->sink->visit(worker->state, input, &worker->result);
    batch_add_bytes(&job->results, worker->result.data, worker->result.size);
    job->results.failed |= worker->result.failed;
}

static void visit_parcel(struct worker *worker, struct text *parcel, struct job *job)
{
    const struct input_sink *sink = worker->run->sink;
    struct input inputs[MAX_FILES_PER_JOB];
    struct dxf_bytes upcoming[MAX_FILES_PER_JOB];
    for (size_t at = 0, count = DXF_COUNT(inputs); count == DXF_COUNT(inputs);) {
        for (count = 0; count < DXF_COUNT(inputs) && batch_next_input(parcel, &at, &inputs[count]);
             count++)
            upcoming[count] = inputs[count].bytes;
        if (count > 1 && sink->foresee)
            sink->foresee(worker->state, upcoming, count);
        for (size_t i = 0; i < count && !worker->run->failed; i++)
            visit(worker, &inputs[i], job);
    }
    job->results.failed |= parcel->failed;
    text_truncate(parcel, 0);
}

static void free_job(struct job *job)
{
    text_free(&job->parcel);
    text_free(&job->results);
    free(job);
}

static void commit_job(struct run *run, struct job *job)
{
    struct dxf_bytes result;
    for (size_t at = 0; !run->failed && batch_next_bytes(&job->results, &at, &result);) {
        if (result.size)
            progress_hide(&run->progress);
        if (!run->sink->commit(run->sink->user, (const char *)result.data, result.size))
            run->failed = true;
        run->committed++;
    }
    if (job->results.failed)
        run->failed = true;
    free_job(job);
}

/* From here to keep_going(), each function is called with the lock held. */

static void print_finished(struct run *run)
{
    if (run->is_printing)
        return;
    run->is_printing = true;
    while (run->head && run->head->state == JOB_DONE) {
        struct job *job = run->head;
        run->head = job->next;
        pthread_mutex_unlock(&run->lock);
        commit_job(run, job);
        pthread_mutex_lock(&run->lock);
        pthread_cond_broadcast(&run->changed);
    }
    progress_show(&run->progress, run->committed, run->bytes_read);
    run->is_printing = false;
}

static void finish_job(struct run *run, struct job *job)
{
    job->state = JOB_DONE;
    print_finished(run);
    if (run->failed)
        pthread_cond_broadcast(&run->changed);
}

/* Puts a job before `successor`, which is NULL for the end. */
static struct job *add_job(struct run *run, const struct job *successor, enum job_state state)
{
    struct job *job = malloc(sizeof *job), **link = &run->head;
    if (!job) {
        run->failed = true;
        return NULL;
    }
    while (*link != successor)
        link = &(*link)->next;
    *job = (struct job){.next = *link, .state = state};
    return *link = job;
}

static bool is_far_from_head(const struct run *run, const struct job *job)
{
    size_t distance = 0;
    for (const struct job *ahead = run->head; ahead != job; ahead = ahead->next)
        distance++;
    return distance >= JOBS_PER_WORKER * run->worker_count;
}

static void run_first_parcel(struct worker *worker)
{
    struct run *run = worker->run;
    struct job *job = run->head;
    while (job->state != JOB_WAITING)
        job = job->next;
    job->state = JOB_RUNNING;
    run->waiting_parcels--;
    pthread_mutex_unlock(&run->lock);
    visit_parcel(worker, &job->parcel, job);
    text_free(&job->parcel);
    pthread_mutex_lock(&run->lock);
    finish_job(run, job);
}

static void emit(void *user, const struct input *input);
static bool keep_going(void *user, size_t bytes_read);

static uint8_t *room(void *user, size_t size)
{
    return batch_room(&((struct worker *)user)->parcel, size);
}

static struct worker *create_worker(struct run *run)
{
    struct worker *worker = malloc(sizeof *worker);
    void *state = worker ? run->sink->start(run->sink->user) : NULL;
    if (!state) {
        free(worker);
        return NULL;
    }
    *worker = (struct worker){
        .run = run, .state = state, .scanner = {run->request, emit, room, keep_going, worker}};
    return worker;
}

static void destroy_worker(struct worker *worker, struct input_totals *totals)
{
    totals->skipped_files += worker->scanner.totals.skipped_files;
    totals->skipped_pdbs += worker->scanner.totals.skipped_pdbs;
    worker->run->sink->stop(worker->run->sink->user, worker->state);
    scanner_free(&worker->scanner);
    text_free(&worker->files);
    text_free(&worker->parcel);
    text_free(&worker->result);
    free(worker);
}

static bool start_thread(struct worker *worker)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE);
    bool started = pthread_create(&worker->thread, &attributes, work, worker) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

/* Threads start only once there is work for them, and a run goes on without those that cannot. */
static void add_worker(struct run *run)
{
    if (run->worker_count >= run->most_workers)
        return;
    struct worker *worker = create_worker(run);
    if (worker && start_thread(worker)) {
        worker->next = run->workers;
        run->workers = worker;
        run->worker_count++;
        return;
    }
    if (worker)
        destroy_worker(worker, &(struct input_totals){0});
    run->most_workers = run->worker_count;
}

/* The parcel takes along the results that must come before its own. */
static void hand_off_parcel(struct worker *worker)
{
    struct run *run = worker->run;
    struct job *job = add_job(run, worker->job, JOB_WAITING);
    if (!job)
        return;
    text_swap(&job->parcel, &worker->parcel);
    text_swap(&job->results, &worker->job->results);
    run->waiting_parcels++;
    add_worker(run);
    pthread_cond_broadcast(&run->changed);
    while (!run->failed) {
        bool must_pause = is_far_from_head(run, worker->job);
        if (run->waiting_parcels > (must_pause ? 0 : 2 * (run->worker_count - 1)))
            run_first_parcel(worker);
        else if (must_pause)
            pthread_cond_wait(&run->changed, &run->lock);
        else
            break;
    }
}

/* The first jobs are small, so that a few large files are spread as well as many small ones. */
static void take_files(struct worker *worker)
{
    struct run *run = worker->run;
    size_t share =
        run->most_workers > 1 ? 1 + run->files_taken / (16 * run->most_workers) : SIZE_MAX;
    size_t count = DXF_MIN(share, MAX_FILES_PER_JOB);
    text_truncate(&worker->files, 0);
    for (; count > 0 && !walk_has_ended(&run->walk); count--) {
        struct walked_file file;
        if (walk_next(&run->walk, &file))
            batch_add_file(&worker->files, &file);
        run->files_taken++;
    }
    if (run->walk.failed || worker->files.failed)
        run->failed = true;
    else if (!walk_has_ended(&run->walk))
        add_worker(run);
}

static void run_files(struct worker *worker)
{
    struct run *run = worker->run;
    struct job *job = worker->job = add_job(run, NULL, JOB_RUNNING);
    if (!job)
        return;
    take_files(worker);
    pthread_mutex_unlock(&run->lock);
    struct walked_file files[MAX_FILES_OPEN];
    for (size_t at = 0; !run->failed && at < worker->files.size;) {
        size_t count = 0;
        while (count < MAX_FILES_OPEN && batch_next_file(&worker->files, &at, &files[count]))
            count++;
        if (!scan_files(&worker->scanner, files, count))
            run->failed = true;
    }
    visit_parcel(worker, &worker->parcel, job);
    pthread_mutex_lock(&run->lock);
    finish_job(run, job);
}

static bool keep_going(void *user, size_t bytes_read)
{
    struct worker *worker = user;
    struct run *run = worker->run;
    worker->bytes_read += bytes_read;
    if (run->progress.enabled && worker->bytes_read >= (uint64_t)1 << 20) {
        pthread_mutex_lock(&run->lock);
        run->bytes_read += worker->bytes_read;
        worker->bytes_read = 0;
        print_finished(run);
        pthread_mutex_unlock(&run->lock);
    }
    return !run->failed;
}

static void emit(void *user, const struct input *input)
{
    struct worker *worker = user;
    struct run *run = worker->run;
    if (run->failed)
        return;
    if (input->bytes.size > (input->is_whole_file ? PARCEL_SIZE : MAX_PARCELED_SIZE)) {
        visit_parcel(worker, &worker->parcel, worker->job);
        visit(worker, input, worker->job);
        return;
    }
    batch_add_input(&worker->parcel, input);
    if (worker->parcel.size >= PARCEL_SIZE && input->is_whole_file) {
        visit_parcel(worker, &worker->parcel, worker->job); /* the others have files of their own */
    } else if (worker->parcel.size >= PARCEL_SIZE) {
        pthread_mutex_lock(&run->lock);
        hand_off_parcel(worker);
        pthread_mutex_unlock(&run->lock);
    }
}

static void *work(void *user)
{
    struct worker *worker = user;
    struct run *run = worker->run;
    pthread_mutex_lock(&run->lock);
    while (!run->failed && (!walk_has_ended(&run->walk) || run->head)) {
        if (run->waiting_parcels)
            run_first_parcel(worker);
        else if (!walk_has_ended(&run->walk) && !is_far_from_head(run, NULL))
            run_files(worker);
        else
            pthread_cond_wait(&run->changed, &run->lock);
    }
    run->most_workers = 1; /* the caller is about to walk the list of workers */
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

bool inputs_run(const struct input_request *request, const struct input_sink *sink,
                struct input_totals *totals)
{
    unsigned jobs = request->jobs ? request->jobs : host_core_count();
    struct run run = {.request = request,
                      .sink = sink,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .changed = PTHREAD_COND_INITIALIZER,
                      .walk = {.request = request},
                      .worker_count = 1,
                      .most_workers = DXF_MIN(jobs, MAX_WORKERS)};
    *totals = (struct input_totals){0};
    struct worker *caller = create_worker(&run);
    if (!caller)
        return false;
    progress_start(&run.progress, request->progress);
    work(caller);
    for (const struct worker *worker = run.workers; worker; worker = worker->next)
        pthread_join(worker->thread, NULL);
    progress_hide(&run.progress);

    caller->next = run.workers;
    for (struct worker *worker = caller, *next; worker; worker = next) {
        next = worker->next;
        destroy_worker(worker, totals);
    }
    for (struct job *job = run.head, *next; job; job = next) {
        next = job->next;
        free_job(job);
    }
    walk_free(&run.walk);
    pthread_cond_destroy(&run.changed);
    pthread_mutex_destroy(&run.lock);
    return !run.failed && !(request->dependencies && request->dependencies->failed);
}
