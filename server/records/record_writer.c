#include "server/records/record_writer.h"

#include "protocol/codec/message.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <stdlib.h>

typedef struct {
    RecordStore *store;
    CopyCache *copies;
    RecordBatch *batch;
} WriterTask;

/* Empty unless the inputs end at that time and in that state. `authors` are by seat. */
static Bytes make_replay(const Course *course, const InputLog *inputs, const Author *authors,
                         uint32_t ticks, uint32_t time_ms, uint64_t hash)
{
    Replay replay = input_log_replay(inputs, course, ticks, authors);
    const bool matches = replay.hash == hash && replay.progress.time_ms == time_ms;
    const Bytes bytes = matches ? replay_write(&replay) : (Bytes){0};
    replay_destroy(&replay);
    return bytes;
}

/* Making a replay is slow. So it is done outside the write lock, and only for a likely best. */
static bool prepare_save(RecordStore *store, RecordJob *job, Error *error)
{
    if (job->submission.replay.data || job->mismatch || job->inputs.overflowed)
        return true;
    if (!store_judge(store, &job->submission, error))
        return false;
    const Record *record = &job->submission.record;
    if (job->submission.verdict != VERDICT_BEST)
        return true;
    job->submission.replay = make_replay(job->course, &job->inputs, record_players(record),
                                         REPLAY_TICKS_MAX, record->time_ms, record->hash);
    job->mismatch = !job->submission.replay.data;
    return true;
}

/* Only a run with a replay can become a record. */
static bool check_for_copy(RecordStore *store, CopyCache *copies, RecordJob *job, Error *error)
{
    Submission *submission = &job->submission;
    if (!job->check_due || !submission->replay.data)
        return true;
    InputTrack track = input_log_track(&job->inputs);
    const CopyQuestion question = {.record = &submission->record,
                                   .course = job->course,
                                   .track = &track,
                                   .previous_ms = submission->previous_ms,
                                   .place = job->place,
                                   .total = job->total,
                                   .routes = job->routes};
    char reason[WITHHELD_REASON_SIZE];
    const bool checked = copy_check(copies, store, &question, reason, error);
    input_track_destroy(&track);
    if (checked && reason[0])
        job->held = held_copy_store(store, submission, reason, error);
    job->check_due = !checked || (reason[0] && !job->held);
    return !job->check_due;
}

static void prepare_result(const Course *course, KeptRun *run)
{
    const StoredResult *result = &run->added.result;
    if (!run->wants_replay)
        return;
    Author authors[SEATS_MAX] = {0};
    for (int seat = 0; seat < result->player_count; seat++)
        authors[seat] = result_author(result, seat);
    run->added.replay =
        make_replay(course, &run->inputs, authors, result->ticks, result->time_ms, result->hash);
    run->wants_replay = false;
}

/* The runs of a heat that has no places are not reported. */
static void make_reports(RecordStore *store, RecordJob *job)
{
    for (size_t i = 0; i < job->kept.count; i++) {
        const StoredResult *result = &job->kept.items[i].added.result;
        if (result->cup == 0 || result->entrants != 0)
            result_list_add(&job->reports[result->cup ? REPORT_HEAT : REPORT_ATTEMPT], result);
        ResultList *cup = &job->reports[REPORT_CUP];
        Error error;
        if (result->leads_cup &&
            !result_list_read(cup, store, (ResultQuery){.cup = result->cup}, &error)) {
            log_line("records: %s", error.text);
            result_list_clear(cup);
        }
    }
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
    if (job->kind == JOB_SYNC) {
        store_sync_run(job->sync, store);
        return;
    }
    job->read = read_for(store, job, &batch->read_failure);
    /* That a database is away is logged once, by the queue. */
    if (!job->read && !(store->remote && batch->read_failure.code == ERROR_IO))
        log_line("records: %s", batch->read_failure.text);
}

static bool has_results_to_add(const RecordJob *job)
{
    return job->kind == JOB_KEEP_RESULT && !job->added;
}

static bool write_results(RecordStore *store, RecordBatch *batch)
{
    NewResult **results = NULL;
    size_t count = 0, capacity = 0;
    for (size_t i = 0; i < batch->count; i++) {
        KeptRuns *kept = &batch->jobs[i]->kept;
        for (size_t k = 0; has_results_to_add(batch->jobs[i]) && k < kept->count; k++) {
            prepare_result(kept->course, &kept->items[k]);
            results = reserve(results, &capacity, count + 1, sizeof(NewResult *));
            results[count++] = &kept->items[k].added;
        }
    }
    const bool added = count == 0 || store_add_results(store, results, count, &batch->failure);
    free(results);
    for (size_t i = 0; added && i < batch->count; i++) {
        if (has_results_to_add(batch->jobs[i])) {
            batch->jobs[i]->added = true;
            make_reports(store, batch->jobs[i]);
        }
    }
    return added;
}

static bool write_saves(RecordStore *store, CopyCache *copies, RecordBatch *batch)
{
    Submission *submissions[BATCH_MAX];
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        RecordJob *job = batch->jobs[i];
        if (job->kind != JOB_SAVE)
            continue;
        if (!prepare_save(store, job, &batch->failure) ||
            !check_for_copy(store, copies, job, &batch->failure))
            return false;
        if (!job->held)
            submissions[count++] = &job->submission;
    }
    return count == 0 || store_submit(store, submissions, count, &batch->failure);
}

static void work(void *data)
{
    const WriterTask *task = data;
    RecordStore *store = task->store;
    RecordBatch *batch = task->batch;
    for (size_t i = 0; i < batch->count && !record_job_writes(batch->jobs[i]); i++)
        do_read(store, batch, batch->jobs[i]);
    /* In this order, a player who is told that a finish is saved has its attempt stored too. */
    batch->failed = !write_results(store, batch) || !write_saves(store, task->copies, batch);
    for (size_t i = 0; !batch->failed && i < batch->count; i++)
        if (batch->jobs[i]->kind == JOB_SAVE)
            do_read(store, batch, batch->jobs[i]);
}

Job *record_writer_start(RecordStore *store, CopyCache *copies, RecordBatch *batch)
{
    /* When a thousand players finish together, the ticks come first. But a writer that holds a
     * shared database's lock must not wait for the CPU, or every other server waits with it. */
    static const JobKind alone = {.work = work, .low_priority = true}, sharing = {.work = work};
    WriterTask *task = allocate(1, sizeof *task);
    *task = (WriterTask){store, copies, batch};
    return job_start(store->remote ? &sharing : &alone, task);
}
