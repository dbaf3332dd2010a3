#include "client/game/time_trial.h"

#include "client/game/personal_bests.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <time.h>

/* The data of a job that makes a ghost: that runs a whole replay, and may use the disk. */
typedef struct {
    CourseHash course;
    Bytes replay; /* a copy that the job owns */
    Ghost *ghost;
    bool on_disk;
    Error trouble;
} GhostJob;

static void clear_job(void *data)
{
    GhostJob *job = data;
    free(job->replay.data);
    ghost_destroy(job->ghost);
}

static void load_best(void *data)
{
    GhostJob *job = data;
    Replay replay;
    if (personal_bests_load(&replay, job->course, &job->trouble) && replay.course)
        job->ghost = ghost_create(&replay, job->course, &job->trouble);
    if (job->trouble.text[0])
        error_within(&job->trouble, "Your saved best is not used");
    job->on_disk = job->ghost != NULL;
    replay_destroy(&replay);
}

static bool make_ghost(GhostJob *job, const char *what)
{
    Replay replay;
    if (replay_read(&replay, job->replay.data, job->replay.size, &job->trouble))
        job->ghost = ghost_create(&replay, job->course, &job->trouble);
    replay_destroy(&replay);
    return job->ghost || error_within(&job->trouble, "%s is not used", what);
}

static void save_best(void *data)
{
    GhostJob *job = data;
    job->on_disk = make_ghost(job, "Your new best") &&
                   (personal_bests_save(&job->ghost->replay, &job->trouble) ||
                    error_within(&job->trouble, "Your replay is not saved"));
}

static void verify_record(void *data)
{
    make_ghost(data, "The server's record");
}

static bool would_be_best(const TimeTrial *trial, uint32_t time_ms)
{
    return !trial->best || time_ms < ghost_time(trial->best);
}

static void take_ghost(Ghost **place, GhostJob *job)
{
    ghost_destroy(*place);
    *place = job->ghost;
    job->ghost = NULL;
}

static void take_results(TimeTrial *trial)
{
    for (GhostTask task = 0; task < GHOST_TASK_COUNT; task++) {
        GhostJob *job = job_result(trial->jobs[task]);
        if (!job)
            continue;
        if (job->trouble.text[0])
            trial->trouble = job->trouble;
        if (task == GHOST_VERIFY_RECORD) {
            take_ghost(&trial->record, job);
        } else if (job->ghost && would_be_best(trial, ghost_time(job->ghost))) {
            take_ghost(&trial->best, job);
            trial->best_on_disk = job->on_disk;
        }
        job_release(&trial->jobs[task]);
    }
}

/* An earlier job of that task still does its work, but its ghost is not used. */
static void start(TimeTrial *trial, GhostTask task, const Replay *replay)
{
    static const JobKind kinds[GHOST_TASK_COUNT] = {
        [GHOST_LOAD_BEST] = {load_best, clear_job, .ordered = true},
        [GHOST_SAVE_BEST] = {save_best, clear_job, .ordered = true},
        [GHOST_VERIFY_RECORD] = {verify_record, clear_job, .ordered = false},
    };
    GhostJob *job = allocate(1, sizeof *job);
    job->course = trial->course->hash;
    if (replay)
        job->replay = replay_write(replay);
    job_release(&trial->jobs[task]);
    trial->jobs[task] = job_start(&kinds[task], job);
    take_results(trial);
}

void time_trial_destroy(TimeTrial *trial)
{
    for (GhostTask task = 0; task < GHOST_TASK_COUNT; task++)
        job_release(&trial->jobs[task]);
    ghost_destroy(trial->best);
    ghost_destroy(trial->record);
    course_release(trial->course);
    *trial = (TimeTrial){0};
}

void time_trial_enter(TimeTrial *trial, const Course *course)
{
    if (trial->course && course_hash_equal(trial->course->hash, course->hash))
        return;
    time_trial_destroy(trial);
    trial->course = course_retain(course);
    start(trial, GHOST_LOAD_BEST, NULL);
}

static void keep_best(TimeTrial *trial, const Replay *replay)
{
    if (trial->jobs[GHOST_SAVE_BEST] && trial->saving_ms <= replay->progress.time_ms)
        return;
    trial->saving_ms = replay->progress.time_ms;
    start(trial, GHOST_SAVE_BEST, replay);
}

void time_trial_offer(TimeTrial *trial, const Replay *best, const Replay *record)
{
    take_results(trial);
    if (best && best->hash != trial->offered_best) {
        trial->offered_best = best->hash;
        if (would_be_best(trial, best->progress.time_ms))
            keep_best(trial, best);
    }
    const uint64_t hash = record ? record->hash : 0;
    if (hash == trial->offered_record)
        return;
    trial->offered_record = hash;
    job_release(&trial->jobs[GHOST_VERIFY_RECORD]);
    ghost_destroy(trial->record);
    trial->record = NULL;
    if (record)
        start(trial, GHOST_VERIFY_RECORD, record);
}

void time_trial_credit(Replay *replay, const PlayerInfo *players)
{
    for (int seat = 0; seat < level_seats(&replay->course->level); seat++) {
        text_copy(replay->authors[seat].name, NAME_SIZE, players[seat].name);
        replay->authors[seat].bot = players[seat].bot;
    }
}

void time_trial_finish(TimeTrial *trial, const Result *result, const InputTrack *inputs,
                       const PlayerInfo *players, double now)
{
    trial->finish = (OwnFinish){.start = result->start,
                                .time_ms = result->time_ms,
                                .best_before_ms = ghost_time(trial->best),
                                .at = now};
    if (!inputs || !would_be_best(trial, result->time_ms))
        return;
    const Author author = {.date = time(NULL)};
    Replay replay = replay_create(trial->course, inputs, result->ticks, &author);
    time_trial_credit(&replay, players);
    if (replay.progress.finished && replay.hash == result->hash)
        keep_best(trial, &replay);
    replay_destroy(&replay);
}

void time_trial_on_saved(TimeTrial *trial, const SaveResult *saved)
{
    if (saved->start != trial->finish.start ||
        !course_hash_equal(saved->course, trial->course->hash))
        return;
    trial->finish.answered = true;
    trial->finish.saved = *saved;
}

const BoardEntry *time_trial_record(const Board *board)
{
    if (board->people.count > 0)
        return &board->people.top[0];
    return board->bots.count > 0 ? &board->bots.top[0] : NULL;
}

static void add_ghost(Ghosts *ghosts, const Ghost *ghost, double tick, const char *label)
{
    Rival *rival = &ghosts->items[ghosts->count];
    *rival = ghost_at(ghost, tick, &ghosts->states[ghosts->count++]);
    text_copy(rival->who.name, sizeof rival->who.name, label);
}

Ghosts time_trial_ghosts(const TimeTrial *trial, const Scene *scene)
{
    Ghosts ghosts = {0};
    const uint32_t ticks = ghost_clock_ticks(&scene->focus, &trial->course->level);
    if (!scene->has_focus || scene->focus.progress.finished || ticks == 0)
        return ghosts;
    /* The player's own run is drawn just short of its state, and a watched one just past it. */
    const double whole = scene->focus_is_own ? ceil(scene->focus_tick) : floor(scene->focus_tick);
    const double tick = ticks + scene->focus_tick - whole;
    const bool with_best = trial->best && scene->focus_is_own;
    const bool same =
        with_best && trial->record && trial->best->replay.hash == trial->record->replay.hash;
    if (with_best)
        add_ghost(&ghosts, trial->best, tick, same ? "★ your record" : "◆ your best");
    if (trial->record && !same)
        add_ghost(&ghosts, trial->record, tick, "★ record");
    return ghosts;
}

const char *time_trial_gap_text(char out[TIME_TEXT_SIZE], uint32_t time_ms, uint32_t other_ms)
{
    const uint32_t gap = time_ms < other_ms ? other_ms - time_ms : time_ms - other_ms;
    const char *sign = gap == 0 ? "±" : "+";
    if (time_ms < other_ms)
        sign = "−";
    char time[TIME_TEXT_SIZE];
    if (gap < 60000)
        text_format(out, TIME_TEXT_SIZE, "%s%u.%03u", sign, gap / 1000, gap % 1000);
    else
        text_format(out, TIME_TEXT_SIZE, "%s%s", sign, text_time(time, gap));
    return out;
}
