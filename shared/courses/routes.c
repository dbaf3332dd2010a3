#include "shared/courses/routes.h"

#include "shared/base/embedded.h"
#include "shared/courses/catalogue.h"
#include "shared/files/script.h"
#include "shared/sim/ticks.h"

#include <string.h>

enum { ROUTE_TICKS_MAX = 600 * TICK_HZ };

extern const Embedded embedded_routes[];

/* By hash, since a file may have a built-in's name and another's shapes, or the reverse. */
static const char *builtin_name(const Course *course)
{
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (entry->kit != course->level.kit)
            continue;
        Course *builtin = catalogue_builtin(entry->name);
        const bool same = course_hash_equal(builtin->hash, course->hash);
        course_destroy(builtin);
        if (same)
            return entry->name;
    }
    return NULL;
}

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

bool routes_kept(const Course *course, Skill skill, Route *route)
{
    *route = (Route){0};
    const Level *level = &course->level;
    const char *name = builtin_name(course);
    const char *script = name ? kept_script(name, skill) : NULL;
    if (!script || !script_parse(script, kit_game(level->kit), &route->tape, &(Error){0}))
        return false;
    RunState end;
    tape_play(&route->tape, level, ROUTE_TICKS_MAX, &end);
    route->progress = end.progress;
    route->reached = game_pose(&end, level).pos;
    if (!end.progress.finished)
        tape_destroy(&route->tape);
    return end.progress.finished;
}

Route routes_best(const Course *course, SolverWatch *watch, void *context)
{
    Route route;
    return routes_kept(course, SKILL_ACE, &route) ? route
                                                  : pilot_route(&course->level, watch, context);
}

Route routes_eased(const Course *course, const Route *ace, Skill skill, SolverWatch *watch,
                   void *context)
{
    Route route;
    return routes_kept(course, skill, &route)
               ? route
               : pilot_ease(&course->level, ace, skill, watch, context);
}

uint32_t routes_known_par(const Course *course)
{
    Route route;
    if (!routes_kept(course, SKILL_ACE, &route) && kit_game(course->level.kit) == GAME_CRANE)
        route = pilot_route(&course->level, NULL, NULL);
    tape_destroy(&route.tape);
    return route.progress.finished ? route.progress.time_ms : 0;
}
