/* Background jobs: slow or blocking work runs on another thread, and its owner polls for the
 * result. Each job has a thread of its own, so a long one never holds up a short one. Until a
 * program calls jobs_start_threads, and where there are no threads, a job runs within job_start. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct Job Job;

typedef struct {
    /* Runs on another thread, so the owner must not touch what it uses until the job is done. */
    void (*work)(void *data);
    /* Frees what `data` points to; may be NULL. If the job is done by then, job_release calls it.
     * Otherwise the job's thread does. */
    void (*clear)(void *data);
    /* Ordered jobs run one at a time, first started first, and jobs_finish waits for them. Use it
     * for jobs that write files, or read what another job writes. */
    bool ordered;
    /* Leaves the CPU to ticks and frames. Ordered jobs of low priority have a queue of their own.
     */
    bool low_priority;
} JobKind;

void jobs_start_threads(void);
/* Waits for all ordered jobs that have been started. Call it before the program ends. */
void jobs_finish(void);
/* Lets a sleeping event loop hear of results. When a job that the calling thread starts from now on
 * is done, `wake` is called on the job's thread. It must only signal, as uv_async_send does.
 * Pass NULL before the loop closes: once that returns, the old `wake` is never called again. */
void jobs_set_waker(void (*wake)(void *context), void *context);

/* Takes over `data`, which came from `allocate`. `kind` outlives the job. */
Job *job_start(const JobKind *kind, void *data);
/* The job's data once its work is done. NULL until then, and for a NULL job. It never waits. */
void *job_result(const Job *job);
/* Like job_result, but waits until the work is done. It is for shutdown and command-line tools. */
void *job_wait(const Job *job);
/* Asks the work to end early, by raising its job_cancel_flag. `job` may be NULL. */
void job_cancel(Job *job);
/* Cancels the job and sets `*job` to NULL, which it may be already. It never waits: work that does
 * not watch its job_cancel_flag runs to its end, and the data is freed then. */
void job_release(Job **job);

/* Called from a job's `work`: the flag that becomes true when that job is cancelled. */
const atomic_bool *job_cancel_flag(void);
