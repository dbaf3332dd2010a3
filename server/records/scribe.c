#include "server/records/scribe.h"

#include "shared/base/log.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <uv.h>

struct Scribe {
    Store *store;
    uv_thread_t thread;
    uv_mutex_t lock; /* over `batch` and `closing` */
    uv_cond_t changed;
    Batch *batch;
    bool closing;
};

static void make_replay(Job *job)
{
    const Record *record = &job->submission.record;
    Tape tape = input_log_tape(&job->inputs);
    Replay replay = replay_create(job->track->course, &tape, REPLAY_TICKS_MAX, &record->author);
    job->unsound = replay.hash != record->hash || replay.progress.time_ms != record->time_ms;
    if (!job->unsound)
        job->submission.replay = replay_write(&replay);
    replay_destroy(&replay);
    tape_destroy(&tape);
}

static void load_replay(const Store *store, Submission *wanted)
{
    char path[PATH_SIZE];
    Error error;
    if (!store_replay_path(store, &wanted->record, path, &error) ||
        !disk_read(path, PARCEL_BYTES_MAX, &wanted->replay, &error))
        log_line("records: %s", error.text);
}

static void work(Store *store, Batch *batch)
{
    Submission *submissions[BATCH_MAX];
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        Job *job = batch->jobs[i];
        if (job->kind == JOB_LOAD) {
            load_replay(store, &job->submission);
            continue;
        }
        if (!job->submission.replay.data)
            make_replay(job);
        if (!job->unsound)
            submissions[count++] = &job->submission;
    }
    batch->failed = count > 0 && !store_submit(store, submissions, count, &batch->failure);
}

static Batch *await_batch(Scribe *scribe)
{
    uv_mutex_lock(&scribe->lock);
    while (!scribe->batch && !scribe->closing)
        uv_cond_wait(&scribe->changed, &scribe->lock);
    Batch *batch = scribe->batch;
    uv_mutex_unlock(&scribe->lock);
    return batch;
}

static void announce(Scribe *scribe, Batch *batch, bool closing)
{
    uv_mutex_lock(&scribe->lock);
    scribe->batch = batch;
    scribe->closing = closing;
    uv_cond_broadcast(&scribe->changed);
    uv_mutex_unlock(&scribe->lock);
}

/* When a thousand finish together, the ticks come first. Only Linux has a priority per thread. */
static void give_way(void)
{
#ifdef __linux__
    uv_os_setpriority(0, UV_PRIORITY_BELOW_NORMAL);
#endif
}

static void serve(void *context)
{
    give_way();
    Scribe *scribe = context;
    for (Batch *batch = await_batch(scribe); batch; batch = await_batch(scribe)) {
        work(scribe->store, batch);
        announce(scribe, NULL, false);
    }
}

Scribe *scribe_create(Store *store, Error *error)
{
    Scribe *scribe = allocate(1, sizeof *scribe);
    scribe->store = store;
    if (uv_mutex_init(&scribe->lock) == 0 && uv_cond_init(&scribe->changed) == 0 &&
        uv_thread_create(&scribe->thread, serve, scribe) == 0)
        return scribe;
    free(scribe);
    error_set(error, "cannot start the thread that writes records");
    return NULL;
}

void scribe_destroy(Scribe *scribe)
{
    if (!scribe)
        return;
    announce(scribe, NULL, true);
    uv_thread_join(&scribe->thread);
    uv_cond_destroy(&scribe->changed);
    uv_mutex_destroy(&scribe->lock);
    free(scribe);
}

void scribe_begin(Scribe *scribe, Batch *batch)
{
    announce(scribe, batch, false);
}

bool scribe_is_done(Scribe *scribe)
{
    uv_mutex_lock(&scribe->lock);
    const bool done = !scribe->batch;
    uv_mutex_unlock(&scribe->lock);
    return done;
}

void scribe_wait(Scribe *scribe)
{
    uv_mutex_lock(&scribe->lock);
    while (scribe->batch)
        uv_cond_wait(&scribe->changed, &scribe->lock);
    uv_mutex_unlock(&scribe->lock);
}
