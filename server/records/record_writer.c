#include "server/records/record_writer.h"

#include "protocol/codec/message.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <uv.h>

struct RecordWriter {
    RecordStore *store;
    uv_thread_t thread;
    uv_mutex_t lock; /* over `batch` and `closing` */
    uv_cond_t changed;
    RecordBatch *batch;
    bool closing;
};

static void make_replay(RecordJob *job)
{
    const Record *record = &job->submission.record;
    InputTrack track = input_log_track(&job->inputs);
    Replay replay = replay_create(job->course, &track, REPLAY_TICKS_MAX, &record->author);
    job->mismatch = replay.hash != record->hash || replay.progress.time_ms != record->time_ms;
    if (!job->mismatch)
        job->submission.replay = replay_write(&replay);
    replay_destroy(&replay);
    input_track_destroy(&track);
}

/* Making a replay is slow. So it is done outside the write lock, and only for a likely best. */
static bool prepare_save(RecordStore *store, RecordJob *job, Error *error)
{
    if (job->submission.replay.data || job->mismatch || job->inputs.overflowed)
        return true;
    if (!store_judge(store, &job->submission, error))
        return false;
    if (job->submission.verdict == VERDICT_BEST)
        make_replay(job);
    return true;
}

static bool read_for(RecordStore *store, RecordJob *job, Error *error)
{
    const Record *record = &job->submission.record;
    char path[PATH_SIZE];
    if (job->kind == JOB_READ_BOARDS)
        return course_records_read(&job->records, store, record->course, error);
    if (job->kind == JOB_READ_REPLAY)
        return store_replay_path(store, record, path, error) &&
               fs_read(path, DOWNLOAD_BYTES_MAX, &job->submission.replay, error);
    name_owners_clear(&job->owners);
    return store_owners(store, record->author.name, &job->owners, error);
}

static void do_read(RecordStore *store, RecordBatch *batch, RecordJob *job)
{
    job->read = read_for(store, job, &batch->read_failure);
    if (!job->read)
        log_line("records: %s", batch->read_failure.text);
}

static void work(RecordStore *store, RecordBatch *batch)
{
    size_t reads = 0;
    for (; reads < batch->count && batch->jobs[reads]->kind != JOB_SAVE; reads++)
        do_read(store, batch, batch->jobs[reads]);

    RecordJob *const *saves = batch->jobs + reads;
    const size_t count = batch->count - reads;
    Submission *submissions[BATCH_MAX];
    bool well = true;
    for (size_t i = 0; well && i < count; i++) {
        well = prepare_save(store, saves[i], &batch->failure);
        submissions[i] = &saves[i]->submission;
    }
    batch->failed =
        count > 0 && !(well && store_submit(store, submissions, count, &batch->failure));
    for (size_t i = 0; !batch->failed && i < count; i++)
        do_read(store, batch, saves[i]);
}

static RecordBatch *await_batch(RecordWriter *writer)
{
    uv_mutex_lock(&writer->lock);
    while (!writer->batch && !writer->closing)
        uv_cond_wait(&writer->changed, &writer->lock);
    RecordBatch *batch = writer->batch;
    uv_mutex_unlock(&writer->lock);
    return batch;
}

static void announce(RecordWriter *writer, RecordBatch *batch, bool closing)
{
    uv_mutex_lock(&writer->lock);
    writer->batch = batch;
    writer->closing = closing;
    uv_cond_broadcast(&writer->changed);
    uv_mutex_unlock(&writer->lock);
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
    RecordWriter *writer = context;
    for (RecordBatch *batch = await_batch(writer); batch; batch = await_batch(writer)) {
        work(writer->store, batch);
        announce(writer, NULL, false);
    }
}

RecordWriter *record_writer_create(RecordStore *store, Error *error)
{
    RecordWriter *writer = allocate(1, sizeof *writer);
    writer->store = store;
    if (uv_mutex_init(&writer->lock) == 0 && uv_cond_init(&writer->changed) == 0 &&
        uv_thread_create(&writer->thread, serve, writer) == 0)
        return writer;
    free(writer);
    error_set(error, "cannot start the thread that writes records");
    return NULL;
}

void record_writer_destroy(RecordWriter *writer)
{
    if (!writer)
        return;
    announce(writer, NULL, true);
    uv_thread_join(&writer->thread);
    uv_cond_destroy(&writer->changed);
    uv_mutex_destroy(&writer->lock);
    free(writer);
}

void record_writer_begin(RecordWriter *writer, RecordBatch *batch)
{
    announce(writer, batch, false);
}

bool record_writer_is_done(RecordWriter *writer)
{
    uv_mutex_lock(&writer->lock);
    const bool done = !writer->batch;
    uv_mutex_unlock(&writer->lock);
    return done;
}

void record_writer_wait(RecordWriter *writer)
{
    uv_mutex_lock(&writer->lock);
    while (writer->batch)
        uv_cond_wait(&writer->changed, &writer->lock);
    uv_mutex_unlock(&writer->lock);
}
