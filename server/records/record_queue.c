#include "server/records/record_queue.h"

#include "server/records/name_cache.h"
#include "server/records/record_writer.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

enum {
    WAITING_MAX = 8192,
    WAITING_BYTES_MAX = 64 << 20, /* of inputs */
    NAME_READS_MAX = 64,
    RETRY_TICKS = TICK_HZ,
    REPORT_EVERY = 60, /* a failure is logged once in this many */
    DRAIN_ATTEMPTS = 25,
    DRAIN_SECONDS = 15,
    DRAIN_PAUSE_MS = 200,
};

typedef struct {
    RecordJob *first, *last;
} Queue;

struct RecordQueue {
    RecordStore *store;
    Job *writing; /* the writer at work on `batch`, or NULL */
    NameCache names;
    CopyCache copies;        /* the writer's */
    LeaderboardCache boards; /* see holds_boards */
    Queue saves, reads, outcomes;
    RecordBatch batch;             /* the writer has it, unless it is empty */
    size_t waiting, waiting_bytes; /* saves that are queued or in the batch */
    size_t name_reads;             /* JOB_READ_NAMEs that are queued or in the batch */
    uint32_t failures;             /* in a row */
    uint32_t retry_in;             /* ticks until saves are tried again */
    uint64_t last_ticket;
    RecordHealth health;
    ResultListener *listener;
    void *listener_context;

    SharedEntries *entries;
    ChangeCursor cursor;
    int64_t date;
    double next_sync;
    bool syncing;     /* a JOB_SYNC is queued or in the batch */
    bool sync_failed; /* the last one */
    Error sync_failure;
    bool missed; /* a read failed, so all is read again once the store is back */
};

static void queue_append(Queue *queue, RecordJob *job)
{
    job->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = job;
    queue->last = job;
}

static void queue_put_back(Queue *queue, RecordJob *job)
{
    if (!queue->first)
        queue->last = job;
    job->next = queue->first;
    queue->first = job;
}

static RecordJob *queue_take(Queue *queue)
{
    RecordJob *job = queue->first;
    queue->first = job->next;
    return job;
}

/* Whether such a job holds its course in the cache. */
static bool holds_boards(RecordJobKind kind)
{
    return kind != JOB_SYNC && kind != JOB_READ_NAME && kind != JOB_KEEP_RESULT;
}

static RecordJob *record_job_create(RecordQueue *records, RecordJobKind kind, const Record *record)
{
    RecordJob *job = allocate(1, sizeof *job);
    job->kind = kind;
    job->submission.record = *record;
    if (holds_boards(kind))
        leaderboard_cache_hold(&records->boards, record->course);
    return job;
}

static CachedCourse *boards_of(const RecordQueue *records, const RecordJob *job)
{
    return leaderboard_cache_find(&records->boards, job->submission.record.course);
}

static void record_job_destroy(RecordQueue *records, RecordJob *job)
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

static void queue_clear(RecordQueue *records, Queue *queue)
{
    while (queue->first)
        record_job_destroy(records, queue_take(queue));
}

static void adopt_changes(RecordQueue *records, StoreSync *sync)
{
    records->cursor = sync->cursor;
    shared_entries_adopt(records->entries, sync->entries, sync->everything);
    if (sync->everything) {
        name_cache_replace_all(&records->names, &sync->all_names);
        for (const CachedCourse *cached = records->boards.courses; cached; cached = cached->hh.next)
            records_refresh_boards(records, cached->course);
        return;
    }
    for (size_t i = 0; i < sync->name_count; i++) {
        ChangedName *changed = &sync->names[i];
        if (changed->owners.count > 0 || !name_cache_is_reserved(&records->names, changed->name))
            name_cache_replace(&records->names, changed->name, &changed->owners);
    }
    for (size_t i = 0; i < sync->course_count; i++)
        records_refresh_boards(records, sync->courses[i]);
}

static void conclude_sync(RecordQueue *records, StoreSync *sync)
{
    if (sync->written)
        shared_entries_note_saved(records->entries, sync->unsaved);
    if (sync->read)
        adopt_changes(records, sync);
    const bool failed = !sync->written || !sync->read;
    const bool passing = records->cursor.started || sync->failure.code == ERROR_IO;
    if (failed && !records->sync_failed && passing && records->store->remote)
        log_line("store: out of reach, and play goes on: %s", sync->failure.text);
    else if (!failed && records->sync_failed && records->store->remote)
        log_line("store: in reach again");
    records->missed |= !sync->read;
    records->syncing = false;
    records->sync_failed = failed;
    records->sync_failure = sync->failure;
}

static StoreSync *begin_sync(RecordQueue *records)
{
    if (records->missed)
        records->cursor = (ChangeCursor){0};
    records->missed = false;
    return store_sync_create(records->entries, records->cursor, records->date);
}

/* Waits for the store. No batch may be under way. */
static bool sync_now(RecordQueue *records)
{
    StoreSync *sync = begin_sync(records);
    store_sync_run(sync, records->store);
    conclude_sync(records, sync);
    store_sync_destroy(sync);
    return !records->sync_failed;
}

RecordQueue *records_create(RecordStore *store, Error *error)
{
    if (!store)
        return NULL;
    RecordQueue *records = allocate(1, sizeof *records);
    records->store = store;
    records->entries = shared_entries_create();
    if (sync_now(records) || (store->remote && records->sync_failure.code == ERROR_IO))
        return records;
    *error = records->sync_failure;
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
    queue_clear(records, &records->saves);
    queue_clear(records, &records->reads);
    queue_clear(records, &records->outcomes);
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
    queue_append(&records->reads,
                 record_job_create(records, JOB_READ_BOARDS, &(Record){.course = course}));
}

static void refresh_name(RecordQueue *records, const char *name)
{
    if (records->name_reads == NAME_READS_MAX)
        return;
    records->name_reads++;
    Record record = {0};
    text_copy(record.author.name, sizeof record.author.name, name);
    queue_append(&records->reads, record_job_create(records, JOB_READ_NAME, &record));
}

NameStanding records_judge_name(const RecordQueue *records, const char *name, PlayerKeys player)
{
    return name_cache_judge(&records->names, name, player);
}

bool records_name_owner(const RecordQueue *records, const char *name, PublicKey *key)
{
    return strlen(name) < NAME_SIZE && name_cache_owner(&records->names, name, key);
}

bool records_check_name(RecordQueue *records, const char *name, PlayerKeys player, bool spectator,
                        Error *error)
{
    const NameStanding standing = records_judge_name(records, name, player);
    if (standing == NAME_OWN)
        return true; /* an owner keeps a name that today's rules would refuse */
    const FoldedName folded = name_fold(name);
    if (!folded.text[0])
        return error_set(error, "a name needs a character that can be seen");
    if (strcmp(folded.text, "server") == 0)
        return error_set(error, "the name \"%s\" looks like the server's own: choose another",
                         name);
    if (spectator || standing != NAME_TAKEN)
        return true;
    refresh_name(records, name);
    return error_set(error, "the name \"%s\" belongs to another player here: choose another", name);
}

void records_forget_name(RecordQueue *records, const char *name)
{
    name_cache_replace(&records->names, name, &(NameOwners){0});
    const FoldedName freed = name_fold(name);
    for (size_t i = 0; i < records->batch.count; i++) {
        RecordJob *job = records->batch.jobs[i];
        const Record *record = &job->submission.record;
        for (int seat = 0; seat < record_player_count(record); seat++)
            job->owners_outdated[seat] |=
                strcmp(name_fold(record_players(record)[seat].name).text, freed.text) == 0;
    }
}

static void answer_finish(RecordQueue *records, RecordJob *job, SaveOutcome outcome)
{
    const Record *record = &job->submission.record;
    char names[AUTHORS_TEXT_SIZE];
    authors_text(names, record_players(record), record_player_count(record));
    job->saved.outcome = outcome;
    records->health.lost += outcome == SAVE_FAILED;
    if (outcome == SAVE_BEST)
        log_line("saved course=%s time_ms=%u name=%s", record->course_name, record->time_ms, names);
    else if (outcome == SAVE_HELD)
        log_line("held id=%s course=%s time_ms=%u name=%s: %s", job->held->run.id,
                 record->course_name, record->time_ms, names, job->held->run.reason);
    else if (outcome != SAVE_NO_BETTER)
        log_line("unsaved course=%s time_ms=%u name=%s: %s", record->course_name, record->time_ms,
                 names, save_outcome_text(outcome));
    queue_append(&records->outcomes, job);
}

RecordTicket records_issue_ticket(RecordQueue *records, uint16_t slot)
{
    return (RecordTicket){++records->last_ticket, slot};
}

static void queue_write(RecordQueue *records, RecordJob *job)
{
    queue_append(&records->saves, job);
    records->waiting++;
    records->waiting_bytes += job->inputs.capacity + job->kept.bytes;
}

static void note_written(RecordQueue *records, const RecordJob *job)
{
    records->waiting--;
    records->waiting_bytes -= job->inputs.capacity + job->kept.bytes;
}

/* A crane's routes are long, and the check makes them for itself. */
static void ask_for_copy_check(const RecordQueue *records, RecordJob *job, const Route *routes)
{
    const CachedBoard *people = &boards_of(records, job)->records.boards[false];
    job->check_due = true;
    job->place = cached_board_place(people, job->submission.record.time_ms);
    job->total = people->leaders.total;
    if (!routes || kit_game(job->course->level.kit) == GAME_CRANE)
        return;
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        if (routes[skill].progress.finished)
            job->routes[skill] = input_track_copy(&routes[skill].track);
}

void records_submit(RecordQueue *records, FinishedRun finish)
{
    const int seats = level_seats(&finish.course->level);
    Author players[SEATS_MAX] = {0};
    for (int seat = 0; seat < seats; seat++)
        players[seat] = finish.seats[seat].author;
    Record record = {.course = finish.course->hash,
                     .time_ms = finish.result.time_ms,
                     .hash = finish.result.hash};
    record_set_players(&record, players, seats);
    text_copy(record.course_name, sizeof record.course_name, finish.course->name);
    RecordJob *job = record_job_create(records, JOB_SAVE, &record);
    for (int seat = 0; seat < seats; seat++) {
        job->tickets[seat] = finish.seats[seat].ticket;
        job->submission.parents[seat] = finish.seats[seat].parent;
        job->submission.record.pilot |= finish.seats[seat].driver == DRIVER_PILOT;
    }
    job->course = course_retain(finish.course);
    job->submission.record.physics = finish.course->level.ruleset;
    job->inputs = finish.inputs;
    job->saved = (SaveResult){
        .course = record.course, .start = finish.result.start, .time_ms = record.time_ms};
    if (records->waiting >= WAITING_MAX || records->waiting_bytes >= WAITING_BYTES_MAX) {
        answer_finish(records, job, SAVE_FAILED);
        return;
    }
    for (int seat = 0; seat < seats; seat++) {
        const NameOwner player = submission_player(&job->submission, seat);
        name_cache_reserve(&records->names, player.name, player.keys);
    }
    if (finish.hold_copies && !record.author.bot)
        ask_for_copy_check(records, job, finish.routes);
    queue_write(records, job);
}

static void log_results(const char *event, const KeptRuns *runs, const char *reason)
{
    const StoredResult *first = &runs->items[0].added.result;
    if (first->leads_heat || runs->count > 1)
        log_line("%s room=%s course=%s heat=%u runs=%zu%s", event, first->room, first->course_name,
                 first->heat, runs->count, reason);
    else
        log_line("%s room=%s course=%s ending=%s name=%s%s", event, first->room, first->course_name,
                 ending_names[first->ending], first->players[0].name, reason);
}

void records_keep_results(RecordQueue *records, KeptRuns runs)
{
    if (records->waiting >= WAITING_MAX / 2 || records->waiting_bytes >= WAITING_BYTES_MAX / 2) {
        records->health.lost += runs.count;
        log_results("unkept", &runs, ": too much is waiting for the store");
        kept_runs_clear(&runs);
        return;
    }
    RecordJob *job = record_job_create(records, JOB_KEEP_RESULT, &(Record){0});
    job->kept = runs;
    queue_write(records, job);
}

void records_set_result_listener(RecordQueue *records, ResultListener *listener, void *context)
{
    records->listener = listener;
    records->listener_context = context;
}

void records_fetch_best(RecordQueue *records, RecordTicket ticket, const Course *course,
                        const Author *player)
{
    RecordJob *job = record_job_create(
        records, JOB_READ_REPLAY,
        &(Record){.course = course->hash, .physics = course->level.ruleset, .author = *player});
    const OwnBest best =
        cached_board_own_best(&boards_of(records, job)->records.boards[player->bot], player->key);
    job->tickets[0] = ticket;
    job->submission.record.author.key = best.holder;
    job->submission.record.time_ms = best.time_ms;
    queue_append(best.time_ms != 0 ? &records->reads : &records->outcomes, job);
}

bool records_poll(RecordQueue *records, RecordOutcome *outcome)
{
    if (!records->outcomes.first)
        return false;
    RecordJob *job = records->outcomes.first;
    *outcome = (RecordOutcome){.ticket = job->tickets[job->answered++],
                               .kind = job->kind == JOB_SAVE ? OUTCOME_FINISH : OUTCOME_REPLAY,
                               .course = job->submission.record.course,
                               .saved = job->saved};
    if (job->kind == JOB_READ_REPLAY) {
        outcome->replay = job->submission.replay;
        job->submission.replay = (Bytes){0};
    }
    if (job->answered == record_player_count(&job->submission.record))
        record_job_destroy(records, queue_take(&records->outcomes));
    return true;
}

/* Brings the cache into line with the store's verdict, and gives the player's best and place. */
static void rank_finish(RecordQueue *records, RecordJob *job)
{
    Submission *submission = &job->submission;
    const Record *record = &submission->record;
    CachedCourse *cached = boards_of(records, job);
    const CachedBoard *board = &cached->records.boards[record->author.bot];
    const uint32_t cached_ms = cached_board_best(board, record->author.key);
    if (cached_ms != submission->previous_ms || cached->version == 0)
        records_refresh_boards(records, record->course); /* another server has changed the store */
    const bool best = submission->verdict == VERDICT_BEST;
    if (best)
        cached_course_note(cached, record, &submission->replay);
    const uint32_t best_ms = best ? record->time_ms : submission->previous_ms;
    const bool behind_own_removed = cached_ms != 0 && cached_ms < best_ms;
    job->saved.best_ms = best_ms;
    job->saved.place = cached_board_place(board, best_ms) - behind_own_removed;
}

static SaveOutcome outcome_of(const RecordJob *job)
{
    if (job->held)
        return SAVE_HELD;
    switch (job->submission.verdict) {
    case VERDICT_BEST:
        return SAVE_BEST;
    case VERDICT_NO_BETTER:
        return SAVE_NO_BETTER;
    case VERDICT_NAME_TAKEN:
        return SAVE_NAME_TAKEN;
    case VERDICT_NO_REPLAY:
        break;
    }
    return job->inputs.overflowed ? SAVE_TOO_LONG : SAVE_FAILED;
}

static void conclude_save(RecordQueue *records, RecordJob *job)
{
    /* No replay was made, as a better record stood. That has been removed since, so try again. */
    if (job->submission.verdict == VERDICT_NO_REPLAY && !job->mismatch && !job->inputs.overflowed) {
        queue_put_back(&records->saves, job);
        return;
    }
    note_written(records, job);
    const Record *record = &job->submission.record;
    for (int seat = 0; job->read && seat < record_player_count(record); seat++)
        if (!job->owners_outdated[seat])
            name_cache_replace(&records->names, record_players(record)[seat].name,
                               &job->owners[seat]);
    const SaveOutcome outcome = outcome_of(job);
    if (outcome == SAVE_BEST || outcome == SAVE_NO_BETTER)
        rank_finish(records, job);
    if (job->held)
        held_copy_share(job->held, records->entries);
    answer_finish(records, job, outcome);
}

static void conclude_result(RecordQueue *records, RecordJob *job)
{
    note_written(records, job);
    log_results("kept", &job->kept,
                job->kept.items[0].added.result.has_replay ? "" : ": without a replay");
    for (ReportKind kind = 0; records->listener && kind < REPORT_KIND_COUNT; kind++)
        if (job->reports[kind].count > 0)
            records->listener(records->listener_context, kind, &job->reports[kind]);
    record_job_destroy(records, job);
}

static void conclude_read(RecordQueue *records, RecordJob *job)
{
    const char *name = job->submission.record.author.name;
    if (job->kind == JOB_READ_REPLAY) {
        queue_append(&records->outcomes, job);
        return;
    }
    if (job->kind == JOB_SYNC) {
        conclude_sync(records, job->sync);
    } else if (job->kind == JOB_READ_NAME) {
        records->name_reads--;
        if (job->read && !job->owners_outdated[0] && !name_cache_is_reserved(&records->names, name))
            name_cache_replace(&records->names, name, &job->owners[0]);
    } else if (job->read) {
        cached_course_replace(boards_of(records, job), &job->records);
    } else if (records->store->remote) {
        records->missed = true;
    }
    record_job_destroy(records, job);
}

static void postpone_saves(RecordQueue *records)
{
    RecordBatch *batch = &records->batch;
    while (batch->count > 0 && record_job_writes(batch->jobs[batch->count - 1]))
        queue_put_back(&records->saves, batch->jobs[--batch->count]);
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
            conclude_save(records, batch->jobs[i]);
        else if (batch->jobs[i]->kind == JOB_KEEP_RESULT)
            conclude_result(records, batch->jobs[i]);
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
        RecordJob *job = queue_take(&records->reads);
        if (job->kind == JOB_READ_BOARDS)
            boards_of(records, job)->read_queued = false;
        else if (job->kind == JOB_SYNC)
            job->sync = begin_sync(records);
        batch->jobs[batch->count++] = job;
    }
    while (records->saves.first && batch->count < BATCH_MAX && records->retry_in == 0)
        batch->jobs[batch->count++] = queue_take(&records->saves);
    if (batch->count > 0)
        records->writing = record_writer_start(records->store, &records->copies, batch);
}

SharedEntries *records_entries(const RecordQueue *records)
{
    return records->entries;
}

void records_follow(RecordQueue *records, double now, int64_t date)
{
    records->date = date;
    const bool urgent = !shared_entries_are_saved(records->entries) && !records->sync_failed;
    if (records->syncing || (now < records->next_sync && !urgent))
        return;
    records->syncing = true;
    records->next_sync = now + FOLLOW_SECONDS;
    queue_append(&records->reads, record_job_create(records, JOB_SYNC, &(Record){0}));
}

bool records_are_shared(const RecordQueue *records)
{
    return records->store->remote;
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
    const bool away = records->sync_failed && records->store->remote;
    health.failing = records->failures > 0 || away;
    if (away)
        health.last_error = records->sync_failure;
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
        if (sync_now(records))
            continue;
        shared_entries_abandon(records->entries, SERVER_ENTRY_KIND);
        if (!shared_entries_are_saved(records->entries) && !try_again(&patience))
            return error_set(error, "the latest shared entries could not be saved: %s",
                             records->sync_failure.text);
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
