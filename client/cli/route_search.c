#include "client/cli/route_search.h"

#include "shared/bot/featured_move.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/task_clearance.h"
#include "shared/platform/clock.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

typedef struct {
    double deadline;
    bool timed_out, on_terminal;
    int percent;
} SearchProgress;

Option route_time_limit_option(double *seconds)
{
    return (Option){"time-limit", "SECONDS", "give up the search after this long (default 120)",
                    .real = seconds, .max = 86400};
}

Option route_skill_option(const char **name)
{
    return (Option){"skill", "NAME", "ace (the default), or the slower good, fair or novice",
                    .text = name};
}

bool route_find_skill(const char *name, Skill *skill, Error *error)
{
    char known[64] = "";
    for (*skill = 0; *skill < SKILL_COUNT; ++*skill) {
        if (strcmp(name, skill_name(*skill)) == 0)
            return true;
        text_append(known, sizeof known, ", ", skill_name(*skill));
    }
    return error_set(error, "there is no skill \"%s\": give --skill one of: %s", name, known);
}

static bool watch_search(void *context, double share)
{
    SearchProgress *watch = context;
    const int percent = (int)(share * 100);
    if (percent > watch->percent) {
        watch->percent = percent;
        if (watch->on_terminal)
            fprintf(stderr, "\rsolving: %3d%%", percent);
    }
    watch->timed_out = clock_seconds() >= watch->deadline;
    return !watch->timed_out;
}

static const char *advice(const Route *route, bool timed_out)
{
    if (route->walled_off)
        return "the finish or a checkpoint is walled off by solids or hazards";
    return timed_out ? "time ran out, so try a longer --time-limit"
                     : "look there for a wall or a gap that cannot be crossed";
}

static bool explain_crane(const Course *course, const Route *route, Error *error)
{
    if (task_clearance_check(&course->level, error))
        error_set(
            error,
            "the autopilot seated %u of %u boxes and gave up at x = %.1f, y = %.1f; look there "
            "for a box or a cell with nothing under it, or too little room for the wind or the "
            "swell",
            route->progress.stage, game_stage_count(&course->level), route->reached.x,
            route->reached.y);
    return error_within(error, "%s: unsolved", course->name);
}

static bool explain(const Course *course, const Route *route, bool timed_out, Error *error)
{
    if (kit_game(course->level.kit) == GAME_CRANE)
        return explain_crane(course, route, error);
    return error_set(error,
                     "%s: unsolved: the best attempt passed %u of %u checkpoints and reached "
                     "x = %.1f, y = %.1f; %s",
                     course->name, route->progress.stage, game_stage_count(&course->level),
                     route->reached.x, route->reached.y, advice(route, timed_out));
}

bool route_attempt(const Course *course, Skill skill, double seconds, Route *route, Error *error)
{
    if (featured_move_makes_puzzle(course->look.featured) && kept_routes_find(course, skill, route))
        return true;
    SearchProgress watch = {.deadline = clock_seconds() + seconds,
                            .on_terminal = uv_guess_handle(fileno(stderr)) == UV_TTY};
    *route = level_seats(&course->level) > 1 ? kept_routes_best(course, watch_search, &watch)
                                             : pilot_route(&course->level, watch_search, &watch);
    if (route->progress.finished && skill != SKILL_ACE) {
        Route ace = *route;
        watch.percent = 0;
        *route = pilot_ease(&course->level, &ace, skill, watch_search, &watch);
        input_track_destroy(&ace.track);
    }
    if (watch.on_terminal)
        fputs("\r             \r", stderr);
    return route->progress.finished || explain(course, route, watch.timed_out, error);
}

bool route_search(const Course *course, Skill skill, double seconds, InputTrack *track,
                  Error *error)
{
    Route route;
    const bool solved = route_attempt(course, skill, seconds, &route, error);
    if (solved)
        *track = route.track;
    else
        input_track_destroy(&route.track);
    return solved;
}
