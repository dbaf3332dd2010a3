#include "server/records/record_writer.h"

#include "protocol/codec/message.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

typedef struct {
    RecordStore *store;
    RecordBatch *batch;
} WriterTask;

static void make_replay(RecordJob *job)
{
    const Record *record = &job->submission.record;
    InputTrack track = input_log_track(&job->inputs);
    Replay replay = replay_create(job->course, &track, REPLAY_TICKS_MAX, &record->author);
    for (int seat = 0; seat < record->member_count; seat++)
        replay.authors[seat] = record->members[seat];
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
    if (job->kind == JOB_READ_BOARDS)
        return course_records_read(&job->records, store, record->course, error);
    if (job->kind == JOB_READ_REPLAY)
        return store_replay(store, record, DOWNLOAD_BYTES_MAX, &job->submission.replay, error);
    for (int seat = 0; seat < record_player_count(record); seat++) {
        name_owners_clear(&job->owners[seat]);
        if (!store_owners(store, record_players(record)[seat].name, &job->owners[seat], error))
            return false;
    }
    return true;
}

static void do_read(RecordStore *store, RecordBatch *batch, RecordJob *job)
{
    job->read = read_for(store, job, &batch->read_failure);
    if (!job->read)
        log_line("records: %s", batch->read_failure.text);
}

static void work(void *data)
{
    const WriterTask *task = data;
    RecordStore *store = task->store;
    RecordBatch *batch = task->batch;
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

Job *record_writer_start(RecordStore *store, RecordBatch *batch)
{
    /* When a thousand players finish together, the ticks come first. */
    static const JobKind kind = {.work = work, .low_priority = true};
    WriterTask *task = allocate(1, sizeof *task);
    *task = (WriterTask){store, batch};
    return job_start(&kind, task);
}
