#include "client/game/test_run.h"

#include "shared/base/memory.h"

enum { NUDGE_STEPS = 80 };
static const double nudge_step = 0.25, start_reach = 1.5;

/* The next gate is at the end of the nearest leg of the line from the start through the gates. */
TestPlace test_place_at(const Level *level, Vec2 point)
{
    const Geometry *geometry = &level->geometry;
    TestPlace place = {point, point, 0};
    Vec2 from = geometry->start;
    double least_detour = INFINITY;
    for (uint32_t stage = 0; stage <= geometry->checkpoint_count; stage++) {
        const Vec2 to = bounds_centre(geometry->gates[stage]);
        const double detour =
            vec_distance(from, point) + vec_distance(point, to) - vec_distance(from, to);
        if (detour < least_detour) {
            least_detour = detour;
            place.stage = stage;
        }
        from = to;
    }
    return place;
}

bool test_place_of(const Race *race, const Level *level, TestPlace *place)
{
    const Racer *racer = &race->racers[0];
    const Vec2 moved = vec_sub(racer->body.pos, level->geometry.start);
    const bool has_only_dropped =
        race->progress.stage == 0 && fabs(moved.x) < start_reach && moved.y < start_reach;
    *place = (TestPlace){racer->body.pos, racer->spawn, race->progress.stage};
    return !race->progress.finished && !has_only_dropped;
}

static Vec2 open_space_near(const Geometry *geometry, Vec2 point)
{
    static const Vec2 ways[] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}};
    for (int step = 0; step < NUDGE_STEPS; step++) {
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            const Vec2 tried = vec_along(point, ways[i], step * nudge_step);
            if (geometry_is_clear(geometry, ROLES_BLOCKING | 1 << ROLE_HAZARD, tried, RACER_RADIUS))
                return tried;
        }
    }
    return geometry->start;
}

void test_run_start(LocalRun *run, const Course *course, TestPlace place)
{
    const Geometry *geometry = &course->level.geometry;
    local_run_start(run, course);
    Race *race = &run->state.race;
    Racer *racer = &race->racers[0];
    racer->body.pos = open_space_near(geometry, place.pos);
    racer->spawn = open_space_near(geometry, place.spawn);
    race->progress.stage =
        place.stage < geometry->checkpoint_count ? place.stage : geometry->checkpoint_count;
    run->before = run->state;
}
