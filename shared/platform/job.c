#include "shared/platform/job.h"

#include "shared/base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

struct Job {
    const JobKind *kind;
    void *data;
    uint64_t turn; /* if it is ordered */
    atomic_bool done;
    atomic_int holders; /* the owner and the worker */
};

static atomic_bool threaded;

/* The turns of ordered jobs. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t moved;
    uint64_t given, finished;
} turns = {.lock = PTHREAD_MUTEX_INITIALIZER, .moved = PTHREAD_COND_INITIALIZER};

static uint64_t take_turn(void)
{
    pthread_mutex_lock(&turns.lock);
    const uint64_t turn = turns.given++;
    pthread_mutex_unlock(&turns.lock);
    return turn;
}

static void await_turn(uint64_t turn)
{
    pthread_mutex_lock(&turns.lock);
    while (turns.finished < turn)
        pthread_cond_wait(&turns.moved, &turns.lock);
    pthread_mutex_unlock(&turns.lock);
}

static void end_turn(void)
{
    pthread_mutex_lock(&turns.lock);
    turns.finished++;
    pthread_cond_broadcast(&turns.moved);
    pthread_mutex_unlock(&turns.lock);
}

static void *run(void *argument)
{
    Job *job = argument;
    const bool ordered = job->kind->ordered;
    if (ordered)
        await_turn(job->turn);
    job->kind->work(job->data);
    job->done = true;
    job_release(&job);
    if (ordered)
        end_turn();
    return NULL;
}

void jobs_start_threads(void)
{
    threaded = true;
}

void jobs_finish(void)
{
    await_turn(take_turn());
    end_turn();
}

Job *job_start(const JobKind *kind, void *data)
{
    Job *job = allocate(1, sizeof *job);
    job->kind = kind;
    job->data = data;
    job->turn = kind->ordered ? take_turn() : 0;
    job->holders = 2;
    pthread_t thread;
    if (threaded && pthread_create(&thread, NULL, run, job) == 0)
        pthread_detach(thread);
    else
        run(job);
    return job; /* NOLINT(clang-analyzer-unix.Malloc): the owner's hold keeps it */
}

void *job_result(const Job *job)
{
    return job && job->done ? job->data : NULL;
}

void job_release(Job **job)
{
    Job *held = *job;
    *job = NULL;
    if (!held || --held->holders > 0)
        return;
    if (held->kind->clear)
        held->kind->clear(held->data);
    free(held->data);
    free(held);
}
