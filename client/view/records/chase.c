#include "client/view/records/chase.h"

#include "client/view/records/bests.h"

#include <time.h>

void chase_destroy(Chase *chase)
{
    ghost_destroy(chase->best);
    ghost_destroy(chase->record);
    recorder_destroy(&chase->recorder);
    course_destroy(chase->course);
    *chase = (Chase){0};
}

static Ghost *admit(Chase *chase, const Replay *replay, const char *what)
{
    Ghost *ghost = ghost_create(replay, chase->course->hash, &chase->trouble);
    if (!ghost)
        error_within(&chase->trouble, "%s is not used", what);
    return ghost;
}

void chase_enter(Chase *chase, const Course *course)
{
    if (chase->course && course_hash_equal(chase->course->hash, course->hash))
        return;
    chase_destroy(chase);
    chase->course = course_retain(course);
    Replay replay;
    if (!bests_load(&replay, course->hash, &chase->trouble))
        error_within(&chase->trouble, "Your saved best is not used");
    else if (replay.course)
        chase->best = admit(chase, &replay, "Your saved best");
    replay_destroy(&replay);
    chase->best_on_disk = chase->best != NULL;
}

static bool would_be_best(const Chase *chase, uint32_t time_ms)
{
    return !chase->best || time_ms < ghost_time(chase->best);
}

static void keep_best(Chase *chase, const Replay *replay)
{
    Ghost *ghost = admit(chase, replay, "Your new best");
    if (!ghost)
        return;
    ghost_destroy(chase->best);
    chase->best = ghost;
    chase->best_on_disk = bests_save(&ghost->replay, &chase->trouble) ||
                          error_within(&chase->trouble, "Your replay is not saved");
}

void chase_offer(Chase *chase, const Replay *best, const Replay *record)
{
    if (best && best->hash != chase->offered_best) {
        chase->offered_best = best->hash;
        if (would_be_best(chase, best->progress.time_ms))
            keep_best(chase, best);
    }
    const uint64_t hash = record ? record->hash : 0;
    if (hash != chase->offered_record) {
        chase->offered_record = hash;
        ghost_destroy(chase->record);
        chase->record = record ? admit(chase, record, "The server's record") : NULL;
    }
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
