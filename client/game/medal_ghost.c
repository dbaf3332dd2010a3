#include "client/game/medal_ghost.h"

#include "shared/bot/kept_routes.h"

const char *const ghost_choice_names[GHOST_CHOICE_COUNT] = {
    "your best", "best and bronze", "best and silver", "best and gold", "best and ace", "none"};

Medal ghost_choice_medal(GhostChoice choice)
{
    static const Medal medals[GHOST_CHOICE_COUNT] = {[GHOSTS_BRONZE] = MEDAL_BRONZE,
                                                     [GHOSTS_SILVER] = MEDAL_SILVER,
                                                     [GHOSTS_GOLD] = MEDAL_GOLD,
                                                     [GHOSTS_ACE] = MEDAL_ACE};
    return medals[choice];
}

MedalGhost medal_ghost_create(const Course *course, Medal medal)
{
    const uint32_t due_ms = medal_time(medal, kept_routes_par(course));
    if (due_ms == 0)
        return (MedalGhost){0};
    Route best = kept_routes_best(course, NULL, NULL);
    Route slowest = {0};
    for (Skill skill = SKILL_NOVICE; skill > SKILL_ACE && !slowest.progress.finished; skill--) {
        slowest = kept_routes_eased(course, &best, skill, NULL, NULL);
        slowest.progress.finished &= slowest.progress.time_ms <= due_ms;
        if (!slowest.progress.finished)
            input_track_destroy(&slowest.track);
    }
    const Route *route = slowest.progress.finished ? &slowest : &best;
    Replay replay = replay_create(course, &route->track, route->progress.ticks, &(Author){0});
    Ghost *ghost = ghost_create(&replay, course->hash, &(Error){0});
    replay_destroy(&replay);
    input_track_destroy(&slowest.track);
    input_track_destroy(&best.track);
    return (MedalGhost){ghost, medal, (double)ghost_time(ghost) / due_ms};
}

void medal_ghost_add(const MedalGhost *medal_ghost, const Scene *scene, Ghosts *ghosts)
{
    const uint32_t ticks = ghost_clock_ticks(&scene->focus, &scene->course->level);
    if (!medal_ghost->ghost || scene->focus.progress.finished || ticks == 0 ||
        ghosts->count == GHOSTS_MAX)
        return;
    const double tick = ticks + scene->focus_tick - ceil(scene->focus_tick);
    Rival *rival = &ghosts->items[ghosts->count];
    *rival = ghost_at(medal_ghost->ghost, tick * medal_ghost->pace, &ghosts->states[ghosts->count]);
    text_copy(rival->who.name, sizeof rival->who.name, medal_name(medal_ghost->medal));
    ghosts->count++;
}
