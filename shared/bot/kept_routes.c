#include "shared/bot/kept_routes.h"

#include "shared/base/embedded.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/replay/input_script.h"
#include "shared/sim/ticks.h"

#include <string.h>

enum { ROUTE_TICKS_MAX = 600 * TICK_HZ };

extern const Embedded embedded_routes[];

static const char *kept_script(const char *course_name, Skill skill)
{
    char name[2 * NAME_SIZE];
    text_copy(name, sizeof name, course_name);
    if (skill != SKILL_ACE)
        text_append(name, sizeof name, ".", skill_name(skill));
    for (const Embedded *script = embedded_routes; script->name; script++)
        if (strcmp(script->name, name) == 0)
            return (const char *)script->bytes;
    return NULL;
}

bool kept_routes_find(const Course *course, Skill skill, Route *route)
{
    *route = (Route){0};
    const Level *level = &course->level;
    /* By hash, since a file may have a built-in's name and another's shapes, or the reverse. */
    const CatalogueEntry *builtin = catalogue_find(course);
    const char *script = builtin ? kept_script(builtin->name, skill) : NULL;
    if (!script || !script_parse(script, kit_game(level->kit), &route->track, &(Error){0}))
        return false;
    *route = route_from_track(route->track, level, ROUTE_TICKS_MAX);
    if (!route->progress.finished)
        input_track_destroy(&route->track);
    return route->progress.finished;
}

Route kept_routes_best(const Course *course, SolverWatch *watch, void *context)
{
    Route route;
    return kept_routes_find(course, SKILL_ACE, &route)
               ? route
               : pilot_route(&course->level, watch, context);
}

Route kept_routes_eased(const Course *course, const Route *ace, Skill skill, SolverWatch *watch,
                        void *context)
{
    Route route;
    return kept_routes_find(course, skill, &route)
               ? route
               : pilot_ease(&course->level, ace, skill, watch, context);
}

uint32_t kept_routes_par(const Course *course)
{
    Route route;
    if (!kept_routes_find(course, SKILL_ACE, &route) && kit_game(course->level.kit) == GAME_CRANE)
        route = pilot_route(&course->level, NULL, NULL);
    input_track_destroy(&route.track);
    return route.progress.finished ? route.progress.time_ms : 0;
}
