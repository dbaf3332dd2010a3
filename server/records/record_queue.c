#include "server/records/record_queue.h"

#include "server/records/record_writer.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

#include <stdlib.h>

enum {
    WAITING_MAX = 8192,
    WAITING_BYTES_MAX = 64 << 20, /* of inputs */
    RETRY_TICKS = TICK_HZ,
    REPORT_EVERY = 60, /* a failure is logged once in this many */
    DRAIN_ATTEMPTS = 25,
    DRAIN_SECONDS = 15,
    DRAIN_PAUSE_MS = 200,
};

void job_list_append(JobList *list, RecordJob *job)
{
    job->next = NULL;
    *(list->first ? &list->last->next : &list->first) = job;
    list->last = job;
}

void job_list_put_back(JobList *list, RecordJob *job)
{
    if (!list->first)
        list->last = job;
    job->next = list->first;
    list->first = job;
}

RecordJob *job_list_take(JobList *list)
{
    RecordJob *job = list->first;
    list->first = job->next;
    return job;
}

/* Whether such a job holds its course in the cache. */
static bool holds_boards(RecordJobKind kind)
{
    return kind != JOB_SYNC && kind != JOB_READ_NAME && kind != JOB_KEEP_RESULT;
}

RecordJob *record_job_create(RecordQueue *records, RecordJobKind kind, const Record *record)
{
    RecordJob *job = allocate(1, sizeof *job);
    job->kind = kind;
    job->submission.record = *record;
    if (holds_boards(kind))
        leaderboard_cache_hold(&records->boards, record->course);
    return job;
}

CachedCourse *record_job_boards(const RecordQueue *records, const RecordJob *job)
{
    return leaderboard_cache_find(&records->boards, job->submission.record.course);
}

void record_job_destroy(RecordQueue *records, RecordJob *job)
{
    if (holds_boards(job->kind))
        leaderboard_cache_release(&records->boards, job->submission.record.course);
    store_sync_destroy(job->sync);
    course_release(job->course);
    input_log_clear(&job->inputs);
    course_records_clear(&job->records);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        name_owners_clear(&job->owners[seat]);
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        input_track_destroy(&job->routes[skill]);
    free(job->held);
    free(job->submission.replay.data);
    kept_runs_clear(&job->kept);
    for (int kind = 0; kind < REPORT_KIND_COUNT; kind++)
        result_list_clear(&job->reports[kind]);
    free(job);
}

static void job_list_clear(RecordQueue *records, JobList *list)
{
    while (list->first)
        record_job_destroy(records, job_list_take(list));
}

RecordQueue *records_create(RecordStore *store, Error *error)
{
    if (!store)
        return NULL;
    RecordQueue *records = allocate(1, sizeof *records);
    records->store = store;
    records->entries = shared_entries_create();
    if (following_sync_now(records) ||
        (store->remote && records->following.failure.code == ERROR_IO))
        return records;
    *error = records->following.failure;
    records_destroy(records);
    return NULL;
}

void records_destroy(RecordQueue *records)
{
    if (!records)
        return;
    records_wait(records);
    job_release(&records->writing);
    for (size_t i = 0; i < records->batch.count; i++)
        record_job_destroy(records, records->batch.jobs[i]);
    job_list_clear(records, &records->saves);
    job_list_clear(records, &records->reads);
    job_list_clear(records, &records->outcomes);
    store_close(records->store);
    leaderboard_cache_clear(&records->boards);
    name_cache_clear(&records->names);
    copy_cache_clear(&records->copies);
    shared_entries_destroy(records->entries);
    free(records);
}

const CachedCourse *records_hold_boards(RecordQueue *records, CourseHash course)
{
    const CachedCourse *cached = leaderboard_cache_hold(&records->boards, course);
    records_refresh_boards(records, course);
    return cached;
}

void records_release_boards(RecordQueue *records, CourseHash course)
{
    leaderboard_cache_release(&records->boards, course);
}

/* The writer does reads and saves in one order, so a board that is read misses no earlier save. */
void records_refresh_boards(RecordQueue *records, CourseHash course)
{
    CachedCourse *cached = leaderboard_cache_find(&records->boards, course);
    if (!cached || cached->read_queued)
        return;
    cached->read_queued = true;
    job_list_append(&records->reads,
                    record_job_create(records, JOB_READ_BOARDS, &(Record){.course = course}));
}

bool record_queue_is_full(const RecordQueue *records, RecordJobKind kind)
{
    const size_t share = kind == JOB_SAVE ? 1 : 2;
    return records->waiting >= WAITING_MAX / share ||
           records->waiting_bytes >= WAITING_BYTES_MAX / share;
}

void record_queue_write(RecordQueue *records, RecordJob *job)
{
    job_list_append(&records->saves, job);
    records->waiting++;
    records->waiting_bytes += job->inputs.capacity + job->kept.bytes;
}

void record_queue_note_written(RecordQueue *records, const RecordJob *job)
{
    records->waiting--;
    records->waiting_bytes -= job->inputs.capacity + job->kept.bytes;
}

static void conclude_read(RecordQueue *records, RecordJob *job)
{
    if (job->kind == JOB_READ_REPLAY) {
        job_list_append(&records->outcomes, job);
        return;
    }
    if (job->kind == JOB_SYNC) {
        following_conclude(records, job->sync);
    } else if (job->kind == JOB_READ_NAME) {
        names_conclude(records, job);
    } else if (job->read) {
        cached_course_replace(record_job_boards(records, job), &job->records);
    } else if (records->store->remote) {
        records->following.missed = true;
    }
    record_job_destroy(records, job);
}

static void postpone_saves(RecordQueue *records)
{
    RecordBatch *batch = &records->batch;
    while (batch->count > 0 && record_job_writes(batch->jobs[batch->count - 1]))
        job_list_put_back(&records->saves, batch->jobs[--batch->count]);
    records->retry_in = RETRY_TICKS;
    records->health.failures++;
    records->health.last_error = batch->failure;
    if (records->failures++ % REPORT_EVERY == 0)
        log_line("records: cannot save, and will keep trying (%zu waiting): %s", records->waiting,
                 batch->failure.text);
}

static void conclude_batch(RecordQueue *records)
{
    RecordBatch *batch = &records->batch;
    job_release(&records->writing);
    if (batch->failed) {
        postpone_saves(records);
    } else if (records->failures > 0 && record_job_writes(batch->jobs[batch->count - 1])) {
        log_line("records: saving again");
        records->failures = 0;
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->jobs[i]->kind == JOB_SAVE)
            finishes_conclude(records, batch->jobs[i]);
        else if (batch->jobs[i]->kind == JOB_KEEP_RESULT)
            results_conclude(records, batch->jobs[i]);
        else
            conclude_read(records, batch->jobs[i]);
    }
    batch->count = 0;
}

/* Reads come first, but leave room for saves. */
static void begin_batch(RecordQueue *records)
{
    RecordBatch *batch = &records->batch;
    while (records->reads.first && batch->count < BATCH_MAX / 2) {
        RecordJob *job = job_list_take(&records->reads);
        if (job->kind == JOB_READ_BOARDS)
            record_job_boards(records, job)->read_queued = false;
        else if (job->kind == JOB_SYNC)
            job->sync = following_begin(records);
        batch->jobs[batch->count++] = job;
    }
    while (records->saves.first && batch->count < BATCH_MAX && records->retry_in == 0)
        batch->jobs[batch->count++] = job_list_take(&records->saves);
    if (batch->count > 0)
        records->writing = record_writer_start(records->store, &records->copies, batch);
}

void records_update(RecordQueue *records)
{
    if (records->retry_in > 0)
        records->retry_in--;
    if (job_result(records->writing))
        conclude_batch(records);
    if (records->batch.count == 0)
        begin_batch(records);
}

bool records_are_idle(const RecordQueue *records)
{
    return records->waiting == 0 && records->batch.count == 0 && !records->reads.first &&
           !records->outcomes.first && shared_entries_are_saved(records->entries);
}

RecordHealth records_health(const RecordQueue *records)
{
    RecordHealth health = records->health;
    health.waiting = records->waiting;
    const bool away = records->following.failed && records->store->remote;
    health.failing = records->failures > 0 || away;
    if (away)
        health.last_error = records->following.failure;
    return health;
}

void records_wait(RecordQueue *records)
{
    if (records->writing)
        job_wait(records->writing);
}

/* Runs one batch to its end. The queue must not be empty. */
static void run_batch(RecordQueue *records)
{
    if (records->batch.count == 0)
        begin_batch(records);
    records_wait(records);
    conclude_batch(records);
}

bool records_await_boards(RecordQueue *records, Error *error)
{
    while (records->reads.first || records->batch.count > 0)
        run_batch(records);
    for (const CachedCourse *cached = records->boards.courses; cached; cached = cached->hh.next)
        if (cached->version == 0 && !records->store->remote)
            return error_set(error, "%s", records->batch.read_failure.text);
    return true;
}

typedef struct {
    int failures;
    double since; /* the first of them */
} Patience;

/* Counts a failure, and pauses if another attempt is worth it. A database that does not answer
 * makes each attempt slow, so time counts too. */
static bool try_again(Patience *patience)
{
    if (patience->failures++ == 0)
        patience->since = clock_seconds();
    if (patience->failures == DRAIN_ATTEMPTS || clock_seconds() > patience->since + DRAIN_SECONDS)
        return false;
    clock_sleep(DRAIN_PAUSE_MS / 1000.0);
    return true;
}

static bool drain_entries(RecordQueue *records, Error *error)
{
    if (records->batch.count > 0)
        run_batch(records);
    for (Patience patience = {0}; !shared_entries_are_saved(records->entries);) {
        if (following_sync_now(records))
            continue;
        /* The server's listing will expire by itself, so it is not worth waiting for. */
        shared_entries_abandon(records->entries, SERVER_KIND);
        if (!shared_entries_are_saved(records->entries) && !try_again(&patience))
            return error_set(error, "the latest shared entries could not be saved: %s",
                             records->following.failure.text);
    }
    return true;
}

bool records_drain(RecordQueue *records, Error *error)
{
    if (records->waiting > 0)
        log_line("records: saving what is left (%zu waiting)", records->waiting);
    for (Patience patience = {0}; records->waiting > 0;) {
        records->retry_in = 0;
        run_batch(records);
        if (records->batch.failed && !try_again(&patience))
            return error_set(error, "results that could not be saved: %zu: %s", records->waiting,
                             records->batch.failure.text);
    }
    return drain_entries(records, error);
}
