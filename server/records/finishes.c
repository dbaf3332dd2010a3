/* Finishes on their way into the store, and what their players are told. */
#include "server/records/record_queue.h"
#include "shared/platform/log.h"

RecordTicket records_issue_ticket(RecordQueue *records, uint16_t slot)
{
    return (RecordTicket){++records->last_ticket, slot};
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
    job_list_append(&records->outcomes, job);
}

/* A crane's routes are long, and the check makes them for itself. */
static void ask_for_copy_check(const RecordQueue *records, RecordJob *job, const Route *routes)
{
    const CachedBoard *people = &record_job_boards(records, job)->records.boards[false];
    job->check_due = true;
    job->place = cached_board_place(people, job->submission.record.time_ms);
    job->total = people->leaders.total;
    if (!routes || kit_game(job->course->level.kit) == GAME_CRANE)
        return;
    for (int skill = 0; skill < SKILL_COUNT; skill++)
        if (routes[skill].progress.finished)
            job->routes[skill] = input_track_copy(&routes[skill].track);
}

bool records_submit(RecordQueue *records, FinishedRun finish)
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
    if (record_queue_is_full(records, JOB_SAVE)) {
        answer_finish(records, job, SAVE_FAILED);
        return false;
    }
    for (int seat = 0; seat < seats; seat++) {
        const NameOwner player = submission_player(&job->submission, seat);
        name_cache_reserve(&records->names, player.name, player.keys);
    }
    const bool checked = finish.hold_copies && !record.author.bot;
    if (checked)
        ask_for_copy_check(records, job, finish.routes);
    record_queue_write(records, job);
    return checked;
}

/* Brings the cache into line with the store's verdict, and gives the player's best and place. */
static void rank_finish(RecordQueue *records, RecordJob *job)
{
    Submission *submission = &job->submission;
    const Record *record = &submission->record;
    CachedCourse *cached = record_job_boards(records, job);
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

void finishes_conclude(RecordQueue *records, RecordJob *job)
{
    /* No replay was made, as a better record stood. That has been removed since, so try again. */
    if (job->submission.verdict == VERDICT_NO_REPLAY && !job->mismatch && !job->inputs.overflowed) {
        job_list_put_back(&records->saves, job);
        return;
    }
    record_queue_note_written(records, job);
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

void records_fetch_best(RecordQueue *records, RecordTicket ticket, const Course *course,
                        const Author *player)
{
    RecordJob *job = record_job_create(
        records, JOB_READ_REPLAY,
        &(Record){.course = course->hash, .physics = course->level.ruleset, .author = *player});
    const OwnBest best = cached_board_own_best(
        &record_job_boards(records, job)->records.boards[player->bot], player->key);
    job->tickets[0] = ticket;
    job->submission.record.author.key = best.holder;
    job->submission.record.time_ms = best.time_ms;
    job_list_append(best.time_ms != 0 ? &records->reads : &records->outcomes, job);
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
        record_job_destroy(records, job_list_take(&records->outcomes));
    return true;
}
