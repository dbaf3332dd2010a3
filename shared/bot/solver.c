#include "shared/bot/solver.h"

#include "shared/base/memory.h"
#include "shared/bot/beam_search.h"
#include "shared/sim/race/team_rope.h"

enum {
    EASE_STEPS = 20000000,
    SOLVE_WIDTH = 128,
    EASE_RETRIES = 3,
};

/* From cheap to expensive. Each new obstacle starts again at the first. */
static const SearchParams retries[] = {
    {512, 3 * TICK_HZ, false},  {256, 6 * TICK_HZ, true},   {512, 20 * TICK_HZ, false},
    {2048, 6 * TICK_HZ, false}, {1024, 20 * TICK_HZ, true}, {2048, UINT32_MAX, false},
};

/* An easy pace mostly leaves many ways through, so a very narrow beam goes first. */
static const uint32_t ease_widths[] = {48, 128};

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

static bool should_continue(void *search)
{
    return search_goes_on(search);
}

/* A roped team can pass through a hazard, which it tries only where there is no way round. */
static DistanceField *create_field(BeamSearch *search)
{
    const Level *level = search->level;
    DistanceField *field =
        distance_field_create(level, ROLES_BLOCKING | 1 << ROLE_HAZARD, should_continue, search);
    if (!field || team_rope_count(level) == 0 || !distance_field_is_walled_off(field))
        return field;
    distance_field_destroy(field);
    return distance_field_create(level, ROLES_BLOCKING, should_continue, search);
}

/* A walled-off course gets one search, which shows where the wall is. */
static Route search_with_retries(BeamSearch *search, size_t retry_count)
{
    DistanceField *field = create_field(search);
    if (!field)
        return (Route){.reached = search->level->geometry.start};
    search->field = field;
    const bool walled_off = distance_field_is_walled_off(field);
    Route best = {0};
    beam_search_run(search, (SearchParams){.width = search->width}, &best);
    for (size_t next = 0; next < retry_count && !walled_off &&
                          !search_scope_is_covered(search->scope, best.progress) &&
                          search->steps_left > 0;)
        next = beam_search_run(search, retries[next], &best) ? 0 : next + 1;
    best.walled_off = walled_off && !best.progress.finished;
    distance_field_destroy(field);
    search->field = NULL;
    return best;
}

Route solver_solve(const Level *level, SolverWatch *watch, void *context)
{
    return solver_search(level, (SearchScope){0}, SOLVE_STEPS, watch, context);
}

Route solver_search(const Level *level, SearchScope scope, uint64_t steps, SolverWatch *watch,
                    void *context)
{
    BeamSearch search = {.level = level,
                         .scope = scope,
                         .watch = watch,
                         .context = context,
                         .width = SOLVE_WIDTH,
                         .steps_left = steps};
    return search_with_retries(&search, COUNT_OF(retries));
}

/* `ace`, started late. A respawn undoes whatever settling or falling the wait brought. */
static Route delay(const Level *level, const Route *ace, uint32_t ticks)
{
    InputTrack track = {0};
    RunInput first = input_track_at(&ace->track, 0);
    first.seats[0].buttons |= BUTTON_RESPAWN;
    input_track_set(&track, ticks, first);
    for (uint32_t tick = 1; tick < ace->progress.ticks; tick++)
        input_track_set(&track, ticks + tick, input_track_at(&ace->track, tick));
    return route_from_track(track, level, ticks + ace->progress.ticks);
}

static Route copy(const Route *route)
{
    return (Route){input_track_copy(&route->track), route->progress, route->reached,
                   route->walled_off};
}

Route solver_ease(const Level *level, const Route *ace, Skill skill, SolverWatch *watch,
                  void *context)
{
    if (skill == SKILL_ACE)
        return copy(ace);
    const double ace_seconds = ace->progress.ticks * TICK_SECONDS;
    const uint32_t due = ticks_in(
        max_real(ace_seconds * paces[skill].factor, ace_seconds + paces[skill].extra_seconds));

    BeamSearch paced = {.level = level,
                        .due_ticks = due,
                        .watch = watch,
                        .context = context,
                        .steps_left = EASE_STEPS};
    /* A team's moves take too long to find again at every pace. */
    for (size_t i = 0; i < COUNT_OF(ease_widths) && level_seats(level) == 1; i++) {
        paced.width = ease_widths[i];
        Route route = search_with_retries(&paced, EASE_RETRIES);
        if (route.progress.finished && route.progress.ticks <= due * lateness_max)
            return route;
        input_track_destroy(&route.track);
        if (paced.steps_left == 0)
            break;
    }

    Route route = delay(level, ace, due - ace->progress.ticks);
    if (route.progress.finished)
        return route;
    input_track_destroy(&route.track);
    return copy(ace);
}
