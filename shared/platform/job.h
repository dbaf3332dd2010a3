/* Work that may block, done away from the thread that polls for its result. Until a program calls
 * jobs_start_threads, each job runs to its end within job_start. */
#pragma once

#include <stdbool.h>

typedef struct Job Job;

typedef struct {
    /* Both may be called on any thread, so `data` must share nothing with its owner. */
    void (*work)(void *data);
    void (*clear)(void *data); /* releases what `data` points to; may be NULL */
    /* Such jobs run one at a time, in the order of their starts, and jobs_finish waits for them.
     * It is for those that write files, or read what another job writes. */
    bool ordered;
} JobKind;

void jobs_start_threads(void);
/* Waits for the ordered jobs. Call it before the program ends. */
void jobs_finish(void);

/* Takes over `data`, which came from `allocate`. `kind` outlives the job. */
Job *job_start(const JobKind *kind, void *data);
/* The job's data once its work is done. NULL until then, and for NULL. It never waits. */
void *job_result(const Job *job);
/* Sets `*job` to NULL, which it may be already. It never waits: unfinished work goes on unseen. */
void job_release(Job **job);
