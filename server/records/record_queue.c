#include "server/records/record_queue.h"

#include "server/records/name_cache.h"
#include "server/records/scribe.h"
#include "server/room/room.h"
#include "server/room/viewer.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uv.h>

enum {
    WAITING_MAX = 8192,
    WAITING_BYTES_MAX = 64 << 20, /* of inputs */
    RETRY_TICKS = TICK_HZ,
    REPORT_EVERY = 60, /* failures in a row */
    DRAIN_ATTEMPTS = 25,
    DRAIN_PAUSE_MS = 200,
};

typedef struct {
    Job *first, *last;
} Queue;

struct RecordQueue {
    Store *store;
    Scribe *scribe;
    NameCache names;
    Queue saves, loads;
    Batch batch;                   /* the scribe's, unless it is empty */
    size_t waiting, waiting_bytes; /* saves that are queued or in the batch */
    uint32_t failures;             /* in a row */
    RecordHealth health;
    uint32_t rest; /* ticks until saves are tried again */
};

static void queue_append(Queue *queue, Job *job)
{
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static void queue_put_back(Queue *queue, Job *job)
{
    if (!queue->first)
        queue->last = job;
    job->next = queue->first;
    queue->first = job;
}

static Job *queue_take(Queue *queue)
{
    Job *job = queue->first;
    queue->first = job->next;
    return job;
}

static void job_destroy(Job *job)
{
    input_log_clear(&job->inputs);
    free(job->submission.replay.data);
    free(job);
}

NameStanding records_judge_name(const RecordQueue *records, const char *name, PlayerKeys player)
{
    return name_cache_judge(&records->names, name, player);
}

bool records_check_name(RecordQueue *records, const char *name, PlayerKeys player, bool spectator,
                        Error *error)
{
    const NameStanding standing = records_judge_name(records, name, player);
    if (standing == NAME_OWN)
        return true; /* even one that could not be claimed today */
    const FoldedName folded = name_fold(name);
    if (!folded.text[0])
        return error_set(error, "a name needs a character that can be seen");
    if (strcmp(folded.text, "server") == 0)
        return error_set(error, "the name \"%s\" looks like the server's own: choose another",
                         name);
    if (spectator || standing != NAME_TAKEN)
        return true;
    return error_set(error, "the name \"%s\" belongs to another player here: choose another", name);
}

RecordQueue *records_create(const char *folder, Error *error)
{
    RecordQueue *records = allocate(1, sizeof *records);
    records->store = store_open(folder, STORE_WRITE, error);
    if (records->store && name_cache_load(&records->names, records->store, error))
        records->scribe = scribe_create(records->store, error);
    if (records->scribe)
        return records;
    records_destroy(records);
    return NULL;
}

void records_destroy(RecordQueue *records)
{
    if (!records)
        return;
    records_wait(records);
    scribe_destroy(records->scribe);
    for (size_t i = 0; i < records->batch.count; i++)
        job_destroy(records->batch.jobs[i]);
    while (records->saves.first)
        job_destroy(queue_take(&records->saves));
    while (records->loads.first)
        job_destroy(queue_take(&records->loads));
    store_close(records->store);
    name_cache_clear(&records->names);
    free(records);
}

bool records_load(RecordQueue *records, Track *track, Error *error)
{
    records_wait(records);
    return boards_load(track, records->store, error);
}

static Job *job_create(JobKind kind, const Member *member, uint32_t time_ms)
{
    Job *job = allocate(1, sizeof *job);
    *job = (Job){.kind = kind,
                 .room = member->room,
                 .member = member_ref(member),
                 .track = room_track(member->room)};
    Record *record = &job->submission.record;
    *record = (Record){.course = job->track->course->hash,
                       .physics = PHYSICS_VERSION,
                       .author = {.key = member->key, .bot = member->badge.bot, .date = time(NULL)},
                       .time_ms = time_ms};
    text_copy(record->course_name, NAME_SIZE, job->track->course->name);
    text_copy(record->author.name, NAME_SIZE, member->badge.name);
    return job;
}

static uint32_t best_of(const Member *member)
{
    return ledger_best(&room_track(member->room)->ledgers[member->badge.bot], member->key);
}

/* SAVED_BEST for a finish that should go to the store. */
static SavedOutcome screen(const RecordQueue *records, const Member *member)
{
    const uint32_t best = best_of(member);
    if (records_judge_name(records, member->badge.name, member_keys(member)) == NAME_TAKEN)
        return SAVED_NAME_TAKEN;
    if (best != 0 && best <= member->result.time_ms)
        return SAVED_NO_BETTER;
    if (member->run.inputs.overflowed)
        return SAVED_TOO_LONG;
    if (records->waiting >= WAITING_MAX || records->waiting_bytes >= WAITING_BYTES_MAX)
        return SAVED_FAILED;
    return SAVED_BEST;
}

static void log_outcome(const Track *track, const char *name, const Saved *saved)
{
    if (saved->outcome == SAVED_BEST)
        log_line("saved course=%s time_ms=%u name=%s", track->course->name, saved->time_ms, name);
    else if (saved->outcome != SAVED_NO_BETTER)
        log_line("unsaved course=%s time_ms=%u name=%s: %s", track->course->name, saved->time_ms,
                 name, saved_outcome_text(saved->outcome));
}

void records_submit(RecordQueue *records, Member *member)
{
    const Result *result = &member->result;
    const Saved saved = {
        .start = result->start, .time_ms = result->time_ms, .outcome = screen(records, member)};
    if (saved.outcome != SAVED_BEST) {
        records->health.lost += saved.outcome == SAVED_FAILED;
        log_outcome(room_track(member->room), member->badge.name, &saved);
        if (member->viewer)
            boards_answer(member->viewer, room_track(member->room), saved);
        return;
    }
    Job *job = job_create(JOB_SAVE, member, result->time_ms);
    job->submission.record.hash = result->hash;
    job->start = result->start;
    job->inputs = member->run.inputs;
    member->run.inputs = (InputLog){0};
    job->submission.parent = member->parent;
    name_cache_reserve(&records->names, member->badge.name, member_keys(member));
    queue_append(&records->saves, job);
    records->waiting++;
    records->waiting_bytes += job->inputs.capacity;
}

static void ship_best(Viewer *viewer, const Track *track, Bytes *replay)
{
    Parcel *parcel = replay->data ? parcel_create(*replay) : NULL;
    *replay = (Bytes){0};
    shipment_begin(&viewer->shipments[PARCEL_BEST], (ParcelId){PARCEL_BEST, track->course->hash},
                   parcel, viewer->wire);
    parcel_release(parcel);
}

void records_fetch_best(RecordQueue *records, Member *member)
{
    Viewer *viewer = member->viewer;
    const uint32_t best = best_of(member);
    if (best == 0) {
        ship_best(viewer, room_track(member->room), &(Bytes){0});
    } else if (viewer->boards.loading != room_track(member->room)) {
        viewer->boards.loading = room_track(member->room);
        queue_append(&records->loads, job_create(JOB_LOAD, member, best));
    }
}

static Viewer *viewer_of(const Job *job)
{
    const Member *member = member_find(job->room, job->member);
    return member ? member->viewer : NULL;
}

static void conclude_load(Job *job)
{
    Viewer *viewer = viewer_of(job);
    if (viewer && viewer->boards.loading == job->track) {
        viewer->boards.loading = NULL;
        ship_best(viewer, job->track, &job->submission.replay);
    }
}

static void conclude_save(RecordQueue *records, Job *job)
{
    static const SavedOutcome outcomes[] = {[VERDICT_BEST] = SAVED_BEST,
                                            [VERDICT_NO_BETTER] = SAVED_NO_BETTER,
                                            [VERDICT_NAME_TAKEN] = SAVED_NAME_TAKEN};
    Submission *submission = &job->submission;
    const Record *record = &submission->record;
    const Saved saved = {.start = job->start,
                         .time_ms = record->time_ms,
                         .outcome = job->unsound ? SAVED_FAILED : outcomes[submission->verdict]};
    if (saved.outcome == SAVED_BEST)
        boards_note(job->track, record, &submission->replay);
    /* The store knows better where another server shares it. */
    else if (saved.outcome == SAVED_NAME_TAKEN)
        name_cache_replace(&records->names, record->author.name, &(NameOwners){0});
    else if (saved.outcome == SAVED_NO_BETTER)
        job->track->edition += ledger_note(&job->track->ledgers[record->author.bot],
                                           &record->author, submission->previous_ms);
    log_outcome(job->track, record->author.name, &saved);
    Viewer *viewer = viewer_of(job);
    if (viewer)
        boards_answer(viewer, job->track, saved);
    records->waiting--;
    records->waiting_bytes -= job->inputs.capacity;
}

static void postpone_saves(RecordQueue *records)
{
    Batch *batch = &records->batch;
    while (batch->count > 0 && batch->jobs[batch->count - 1]->kind == JOB_SAVE)
        queue_put_back(&records->saves, batch->jobs[--batch->count]);
    records->rest = RETRY_TICKS;
    records->health.failures++;
    records->health.last_error = batch->failure;
    if (records->failures++ % REPORT_EVERY == 0)
        log_line("records: cannot save, and will keep trying (%zu waiting): %s", records->waiting,
                 batch->failure.text);
}

static void conclude_batch(RecordQueue *records)
{
    Batch *batch = &records->batch;
    if (batch->failed) {
        postpone_saves(records);
    } else if (records->failures > 0 && batch->jobs[batch->count - 1]->kind == JOB_SAVE) {
        log_line("records: saving again");
        records->failures = 0;
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->jobs[i]->kind == JOB_SAVE)
            conclude_save(records, batch->jobs[i]);
        else
            conclude_load(batch->jobs[i]);
        job_destroy(batch->jobs[i]);
    }
    batch->count = 0;
}

/* Loads come first, but leave room for saves. */
static void begin_batch(RecordQueue *records)
{
    Batch *batch = &records->batch;
    while (records->loads.first && batch->count < BATCH_MAX / 2)
        batch->jobs[batch->count++] = queue_take(&records->loads);
    while (records->saves.first && batch->count < BATCH_MAX && records->rest == 0)
        batch->jobs[batch->count++] = queue_take(&records->saves);
    if (batch->count > 0)
        scribe_begin(records->scribe, batch);
}

void records_update(RecordQueue *records)
{
    if (records->rest > 0)
        records->rest--;
    if (records->batch.count > 0 && scribe_is_done(records->scribe))
        conclude_batch(records);
    if (records->batch.count == 0)
        begin_batch(records);
}

bool records_are_idle(const RecordQueue *records)
{
    return records->waiting == 0 && records->batch.count == 0 && !records->loads.first;
}

RecordHealth records_health(const RecordQueue *records)
{
    RecordHealth health = records->health;
    health.waiting = records->waiting;
    health.failing = records->failures > 0;
    return health;
}

void records_wait(RecordQueue *records)
{
    if (records->batch.count > 0)
        scribe_wait(records->scribe);
}

bool records_drain(RecordQueue *records, Error *error)
{
    if (records->waiting > 0)
        log_line("records: saving what is left (%zu waiting)", records->waiting);
    for (int failures = 0; records->waiting > 0;) {
        records->rest = 0;
        if (records->batch.count == 0)
            begin_batch(records);
        records_wait(records);
        conclude_batch(records);
        if (!records->batch.failed)
            continue;
        if (++failures == DRAIN_ATTEMPTS)
            return error_set(error, "results that could not be saved: %zu: %s", records->waiting,
                             records->batch.failure.text);
        uv_sleep(DRAIN_PAUSE_MS);
    }
    return true;
}
