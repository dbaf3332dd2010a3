#include "shared/pilot/solver.h"

#include "shared/pilot/search.h"

enum {
    WIDTH_MIN = 128,
    WIDENING = 4,
    SOLVE_WIDTH_MAX = 2048,
    EASE_WIDTH_MAX = 512,
    STEPS_MAX = 50000000, /* of the game, over all the searches for one route */
};

/* A skill's time is the ace's times `factor`, and at least `extra_seconds` more. */
static const struct {
    const char *name;
    double factor, extra_seconds;
} paces[SKILL_COUNT] = {
    [SKILL_ACE] = {"ace", 1, 0},
    [SKILL_GOOD] = {"good", 1.25, 0.5},
    [SKILL_FAIR] = {"fair", 1.7, 1.5},
    [SKILL_NOVICE] = {"novice", 3, 20},
};

/* A paced route may take this many times what was due, and still keep its place among the skills.
 */
static const double lateness_max = 1.15;

const char *skill_name(Skill skill)
{
    return paces[skill].name;
}

/* Searches with ever wider beams, until one finishes. */
static Route widen(Search search, uint32_t width_max)
{
    Guide *guide = guide_create(&search.level->geometry);
    search.guide = guide;
    search.steps_left = guide_is_walled_off(guide) ? 0 : STEPS_MAX;
    search.width = WIDTH_MIN;
    Route best = search_run(&search);
    while (!best.progress.finished && search.steps_left > 0 && search.width < width_max) {
        const double share = search.share;
        search.width *= WIDENING;
        Route route = search_run(&search);
        if (route.progress.finished || search.share > share) {
            tape_destroy(&best.tape);
            best = route;
        } else {
            tape_destroy(&route.tape);
        }
    }
    guide_destroy(guide);
    return best;
}

Route solver_solve(const Level *level, SolverWatch *watch, void *context)
{
    return widen((Search){.level = level, .watch = watch, .context = context}, SOLVE_WIDTH_MAX);
}

/* `ace`, started late. A respawn undoes whatever settling or falling the wait brought. */
static Route delay(const Level *level, const Route *ace, uint32_t ticks)
{
    Route route = {0};
    Input first = tape_at(&ace->tape, 0);
    first.buttons |= BUTTON_RESPAWN;
    tape_set(&route.tape, ticks, first);
    for (uint32_t tick = 1; tick < ace->progress.ticks; tick++)
        tape_set(&route.tape, ticks + tick, tape_at(&ace->tape, tick));

    RunState end;
    tape_play(&route.tape, level, ticks + ace->progress.ticks, &end);
    route.progress = end.progress;
    route.reached = game_pose(&end, level).pos;
    return route;
}

static Route copy(const Route *route)
{
    return (Route){tape_copy(&route->tape), route->progress, route->reached};
}

Route solver_ease(const Level *level, const Route *ace, Skill skill, SolverWatch *watch,
                  void *context)
{
    if (skill == SKILL_ACE)
        return copy(ace);
    const double ace_seconds = ace->progress.ticks * TICK_SECONDS;
    const uint32_t due = ticks_in(
        greater(ace_seconds * paces[skill].factor, ace_seconds + paces[skill].extra_seconds));

    const Search paced = {.level = level, .due_ticks = due, .watch = watch, .context = context};
    Route route = widen(paced, EASE_WIDTH_MAX);
    if (route.progress.finished && route.progress.ticks <= due * lateness_max)
        return route;
    tape_destroy(&route.tape);

    route = delay(level, ace, due - ace->progress.ticks);
    if (route.progress.finished)
        return route;
    tape_destroy(&route.tape);
    return copy(ace);
}
