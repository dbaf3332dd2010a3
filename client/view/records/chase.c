#include "client/view/records/chase.h"

#include "client/view/records/bests.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <time.h>

/* Makes a ghost, which takes running its replay, and perhaps the disk. */
typedef struct {
    CourseHash course;
    Bytes replay; /* as bytes, since threads cannot share a Course */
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
    if (bests_load(&replay, job->course, &job->trouble) && replay.course)
        job->ghost = ghost_create(&replay, job->course, &job->trouble);
    if (job->trouble.text[0])
        error_within(&job->trouble, "Your saved best is not used");
    job->on_disk = job->ghost != NULL;
    replay_destroy(&replay);
}

static bool admit(GhostJob *job, const char *what)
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
    job->on_disk =
        admit(job, "Your new best") && (bests_save(&job->ghost->replay, &job->trouble) ||
                                        error_within(&job->trouble, "Your replay is not saved"));
}

static void admit_record(void *data)
{
    admit(data, "The server's record");
}

static bool would_be_best(const Chase *chase, uint32_t time_ms)
{
    return !chase->best || time_ms < ghost_time(chase->best);
}

static void take_ghost(Ghost **place, GhostJob *job)
{
    ghost_destroy(*place);
    *place = job->ghost;
    job->ghost = NULL;
}

static void take_results(Chase *chase)
{
    for (ChaseTask task = 0; task < CHASE_TASK_COUNT; task++) {
        GhostJob *job = job_result(chase->jobs[task]);
        if (!job)
            continue;
        if (job->trouble.text[0])
            chase->trouble = job->trouble;
        if (task == CHASE_ADMIT_RECORD) {
            take_ghost(&chase->record, job);
        } else if (job->ghost && would_be_best(chase, ghost_time(job->ghost))) {
            take_ghost(&chase->best, job);
            chase->best_on_disk = job->on_disk;
        }
        job_release(&chase->jobs[task]);
    }
}

/* An earlier job of that task still does its work, but its ghost is not used. */
static void start(Chase *chase, ChaseTask task, const Replay *replay)
{
    static const JobKind kinds[CHASE_TASK_COUNT] = {
        [CHASE_LOAD_BEST] = {load_best, clear_job, .ordered = true},
        [CHASE_SAVE_BEST] = {save_best, clear_job, .ordered = true},
        [CHASE_ADMIT_RECORD] = {admit_record, clear_job, .ordered = false},
    };
    GhostJob *job = allocate(1, sizeof *job);
    job->course = chase->course->hash;
    if (replay)
        job->replay = replay_write(replay);
    job_release(&chase->jobs[task]);
    chase->jobs[task] = job_start(&kinds[task], job);
    take_results(chase);
}

void chase_destroy(Chase *chase)
{
    for (ChaseTask task = 0; task < CHASE_TASK_COUNT; task++)
        job_release(&chase->jobs[task]);
    ghost_destroy(chase->best);
    ghost_destroy(chase->record);
    recorder_destroy(&chase->recorder);
    course_destroy(chase->course);
    *chase = (Chase){0};
}

void chase_enter(Chase *chase, const Course *course)
{
    if (chase->course && course_hash_equal(chase->course->hash, course->hash))
        return;
    chase_destroy(chase);
    chase->course = course_retain(course);
    start(chase, CHASE_LOAD_BEST, NULL);
}

static void keep_best(Chase *chase, const Replay *replay)
{
    if (chase->jobs[CHASE_SAVE_BEST] && chase->saving_ms <= replay->progress.time_ms)
        return;
    chase->saving_ms = replay->progress.time_ms;
    start(chase, CHASE_SAVE_BEST, replay);
}

void chase_offer(Chase *chase, const Replay *best, const Replay *record)
{
    take_results(chase);
    if (best && best->hash != chase->offered_best) {
        chase->offered_best = best->hash;
        if (would_be_best(chase, best->progress.time_ms))
            keep_best(chase, best);
    }
    const uint64_t hash = record ? record->hash : 0;
    if (hash == chase->offered_record)
        return;
    chase->offered_record = hash;
    job_release(&chase->jobs[CHASE_ADMIT_RECORD]);
    ghost_destroy(chase->record);
    chase->record = NULL;
    if (record)
        start(chase, CHASE_ADMIT_RECORD, record);
}

void chase_finish(Chase *chase, const Result *result, double now)
{
    chase->finish = (Finish){.start = result->start,
                             .time_ms = result->time_ms,
                             .best_before_ms = ghost_time(chase->best),
                             .at = now};
    if (!would_be_best(chase, result->time_ms))
        return;
    Author author = {.date = time(NULL)};
    text_copy(author.name, sizeof author.name, result->who.name);
    Replay replay;
    if (recorder_replay(&chase->recorder, chase->course, result, &author, &replay))
        keep_best(chase, &replay);
    replay_destroy(&replay);
}

void chase_hear_saved(Chase *chase, const Saved *saved)
{
    if (saved->start != chase->finish.start ||
        !course_hash_equal(saved->course, chase->course->hash))
        return;
    chase->finish.answered = true;
    chase->finish.saved = *saved;
}

const BoardEntry *chase_record(const Board *board)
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

Ghosts chase_ghosts(const Chase *chase, const Scene *scene)
{
    Ghosts ghosts = {0};
    const uint32_t ticks = painter_for(chase->course)->clock_ticks(&scene->focus);
    if (!scene->has_focus || scene->focus.progress.finished || ticks == 0)
        return ghosts;
    /* The player's own run is drawn just short of its state, and a watched one just past it. */
    const double whole = scene->focus_is_own ? ceil(scene->focus_tick) : floor(scene->focus_tick);
    const double tick = ticks + scene->focus_tick - whole;
    const bool with_best = chase->best && scene->focus_is_own;
    const bool same =
        with_best && chase->record && chase->best->replay.hash == chase->record->replay.hash;
    if (with_best)
        add_ghost(&ghosts, chase->best, tick, same ? "★ your record" : "◆ your best");
    if (chase->record && !same)
        add_ghost(&ghosts, chase->record, tick, "★ record");
    return ghosts;
}

const char *chase_gap_text(char out[TIME_TEXT_SIZE], uint32_t time_ms, uint32_t other_ms)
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
