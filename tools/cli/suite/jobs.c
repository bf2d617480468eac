/* --jobs. Each job is a thread that hands scenes to a worker: this same program, started with
 * --worker and the same options. So a driver need not be safe across threads, and one that crashes
 * takes only one scene with it. A worker writes no file. It is sent a scene's path and name, and
 * replies with the results as they lie in memory, each followed by its pictures. */
#include "cli/suite/suite.h"
#include "core/numeric.h"
#include "platform/os/process.h"
#include "platform/os/system.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct job_queue {
    suite *tests;
    void (*finish)(const suite *tests, test_case *test);
    const char **command;
    atomic_int next;
} job_queue;

typedef struct job {
    job_queue *queue;
    os_thread *thread;
    os_process worker;
    bool ok;
    problem why;
} job;

static bool send(FILE *stream, const void *data, size_t size)
{
    return size == 0 || fwrite(data, size, 1, stream) == 1;
}

static bool receive(FILE *stream, void *data, size_t size)
{
    return size == 0 || fread(data, size, 1, stream) == 1;
}

static bool send_bytes(FILE *stream, const file_bytes *data)
{
    return send(stream, &data->size, sizeof data->size) && send(stream, data->bytes, data->size);
}

/* Free them even after a failure. */
static bool receive_bytes(FILE *stream, file_bytes *data)
{
    if (!receive(stream, &data->size, sizeof data->size) || data->size > MAX_IMAGE_FILE)
        return false;
    return data->size == 0 ||
           ((data->bytes = calloc(data->size + 1, 1)) && receive(stream, data->bytes, data->size));
}

static bool send_results(FILE *stream, const test_case *test)
{
    bool ok = send(stream, test->renderer, sizeof test->renderer) &&
              send(stream, &test->result_count, sizeof test->result_count);
    EACH_RESULT (result, test) {
        ok = ok && send(stream, result, offsetof(test_result, artifacts));
        for (int i = 0; i < ARTIFACT_COUNT; i++)
            ok = ok && send_bytes(stream, &result->artifacts[i].png);
    }
    return ok && fflush(stream) == 0;
}

static bool receive_results(FILE *stream, test_case *test, problem *why)
{
    int count = 0;
    bool ok = receive(stream, test->renderer, sizeof test->renderer) &&
              receive(stream, &count, sizeof count);
    while (ok && test->result_count < count) {
        test_result *result = suite_add_result(test, why);
        ok = result && receive(stream, result, offsetof(test_result, artifacts));
        for (int i = 0; ok && i < ARTIFACT_COUNT; i++)
            ok = receive_bytes(stream, &result->artifacts[i].png);
    }
    return ok;
}

bool suite_serve(suite *tests, problem *why)
{
    FILE *replies = os_take_standard_output();
    if (!replies)
        return FAIL(why, EXIT_MACHINE, "a worker has no output: %s", strerror(errno));
    for (bool serves = true; serves;) {
        file_bytes path = {0};
        file_bytes name = {0};
        serves = receive_bytes(stdin, &path) && receive_bytes(stdin, &name) && path.bytes;
        test_case test = {.path = path.bytes, .name = name.bytes ? name.bytes : (char[1]){0}};
        serves = serves && suite_run_case(tests, &test, why) && send_results(replies, &test);
        suite_free_results(&test);
        free(path.bytes);
        free(name.bytes);
    }
    fclose(replies);
    return true;
}

static bool run_in_worker(job *self, test_case *test)
{
    os_process *worker = &self->worker;
    if (!worker->handle && !os_process_start(worker, self->queue->command, NULL))
        return FAIL(&self->why, EXIT_MACHINE, "--jobs cannot start %s: %s", self->queue->command[0],
                    strerror(errno));
    if (send_bytes(worker->input, &(file_bytes){test->path, strlen(test->path)}) &&
        send_bytes(worker->input, &(file_bytes){test->name, strlen(test->name)}) &&
        fflush(worker->input) == 0 && receive_results(worker->output, test, &self->why))
        return true;

    os_process_kill(worker);
    suite_free_results(test);
    test_result *result = suite_add_result(test, &self->why);
    if (result) {
        result->verdict = VERDICT_ERROR;
        problem_set(&result->note, EXIT_MACHINE, "the process that ran %s crashed or was killed",
                    test->path);
    }
    return result != NULL;
}

static void work(void *argument)
{
    job *self = argument;
    job_queue *queue = self->queue;
    for (int i = 0; self->ok && (i = atomic_fetch_add(&queue->next, 1)) < queue->tests->count;) {
        self->ok = run_in_worker(self, &queue->tests->cases[i]);
        if (self->ok)
            queue->finish(queue->tests, &queue->tests->cases[i]);
    }
    os_process_finish(&self->worker);
}

static bool run_jobs(job_queue *queue, problem *why)
{
    int count = min_int(queue->tests->options->jobs, queue->tests->count);
    job jobs[MAX_JOBS];
    for (int i = 0; i < count; i++) {
        jobs[i] = (job){.queue = queue, .ok = true};
        jobs[i].thread = os_thread_start(work, &jobs[i]);
        if (!jobs[i].thread)
            jobs[i].ok = FAIL(&jobs[i].why, EXIT_MACHINE, "cannot start a thread");
    }
    bool ok = true;
    for (int i = 0; i < count; i++) {
        if (jobs[i].thread)
            os_thread_join(jobs[i].thread);
        if (!jobs[i].ok)
            *why = jobs[i].why;
        ok = ok && jobs[i].ok;
    }
    return ok;
}

bool suite_run(suite *tests, void (*finish)(const suite *tests, test_case *test), problem *why)
{
    if (tests->options->jobs < 0) {
        EACH_CASE (test, tests) {
            if (!suite_run_case(tests, test, why))
                return false;
            finish(tests, test);
        }
        return true;
    }

    headless_close(&tests->gl);
    size_t words = 0;
    while (tests->options->arguments[words])
        words++;
    char *program = os_program_path();
    const char *start[] = {program ? program : "tarn", "test", "--worker"};
    job_queue queue = {tests, finish, calloc(COUNT_OF(start) + words + 1, sizeof *start), 0};
    if (queue.command) {
        memcpy(queue.command, start, sizeof start);
        memcpy(queue.command + COUNT_OF(start), tests->options->arguments, words * sizeof *start);
    }
    bool ok = queue.command ? run_jobs(&queue, why) : FAIL_MEMORY(why);
    free(queue.command);
    free(program);
    return ok;
}
