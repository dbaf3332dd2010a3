#include "shared/platform/job.h"

#include "shared/base/memory.h"
#include "shared/platform/thread.h"

#include <stdint.h>
#include <stdlib.h>

/* Bits of a job's state. The thread that sets the second of them frees the job. */
enum { DONE = 1, RELEASED = 2 };

/* Ordered jobs take a ticket, and run when all earlier tickets have been served. */
typedef struct {
    uint64_t issued, served;
} Queue;

typedef struct {
    void (*wake)(void *context); /* NULL once it has been replaced */
    void *context;
    int references; /* the thread that set it, and that thread's unfinished jobs */
} Waker;

struct Job {
    const JobKind *kind;
    void *data;
    Queue *queue; /* NULL unless it is ordered */
    uint64_t ticket;
    Waker *waker;
    atomic_int state;
    atomic_bool cancelled;
};

static atomic_bool threaded;
static Queue queues[2]; /* by `low_priority`; thread_lock guards these and every Waker */
static _Thread_local Waker *own_waker;
static _Thread_local Job *running;

static void await_ticket(const Queue *queue, uint64_t ticket)
{
    thread_lock();
    while (queue->served < ticket)
        thread_wait();
    thread_unlock();
}

static void waker_release(Waker *waker)
{
    if (--waker->references == 0)
        free(waker);
}

static void set_state(Job *job, int bit)
{
    if (atomic_fetch_or(&job->state, bit) == 0)
        return;
    if (job->kind->clear)
        job->kind->clear(job->data);
    free(job->data);
    free(job);
}

static void run(Job *job)
{
    Queue *queue = job->queue;
    Waker *waker = job->waker;
    if (queue)
        await_ticket(queue, job->ticket);
    Job *outer = running;
    running = job;
    job->kind->work(job->data);
    running = outer;
    set_state(job, DONE);

    thread_lock();
    if (queue)
        queue->served++;
    if (waker && waker->wake)
        waker->wake(waker->context);
    if (waker)
        waker_release(waker);
    thread_notify_all();
    thread_unlock();
}

static void *run_on_thread(void *argument)
{
    Job *job = argument;
    if (job->kind->low_priority)
        thread_lower_priority();
    run(job);
    return NULL;
}

void jobs_start_threads(void)
{
    threaded = true;
}

void jobs_finish(void)
{
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        thread_lock();
        const uint64_t issued = queues[i].issued;
        thread_unlock();
        await_ticket(&queues[i], issued);
    }
}

void jobs_set_waker(void (*wake)(void *context), void *context)
{
    if (own_waker) {
        thread_lock();
        own_waker->wake = NULL;
        waker_release(own_waker);
        thread_unlock();
    }
    own_waker = wake ? allocate(1, sizeof *own_waker) : NULL;
    if (own_waker)
        *own_waker = (Waker){wake, context, 1};
}

Job *job_start(const JobKind *kind, void *data)
{
    Job *job = allocate(1, sizeof *job);
    job->kind = kind;
    job->data = data;
    job->waker = own_waker;
    thread_lock();
    if (kind->ordered) {
        job->queue = &queues[kind->low_priority];
        job->ticket = job->queue->issued++;
    }
    if (job->waker)
        job->waker->references++;
    thread_unlock();
    if (!threaded || !thread_start(run_on_thread, job))
        run(job);
    return job; /* NOLINT(clang-analyzer-unix.Malloc): it is not freed before it is released */
}

void *job_result(const Job *job)
{
    return job && (job->state & DONE) ? job->data : NULL;
}

void *job_wait(const Job *job)
{
    thread_lock();
    while (job && !job_result(job))
        thread_wait();
    thread_unlock();
    return job_result(job);
}

void job_cancel(Job *job)
{
    if (job)
        job->cancelled = true;
}

void job_release(Job **job)
{
    job_cancel(*job);
    if (*job)
        set_state(*job, RELEASED);
    *job = NULL;
}

const atomic_bool *job_cancel_flag(void)
{
    return &running->cancelled;
}
