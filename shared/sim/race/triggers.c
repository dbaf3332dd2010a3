#include "shared/sim/race/triggers.h"

#include "shared/sim/race/carrying.h"
#include "shared/sim/race/team_rope.h"

enum { ROLES_UNSAFE = ROLES_BLOCKING | 1 << ROLE_HAZARD };

/* A racer who is down is helped up by a partner this near. */
static const double rescue_reach = 2;

Vec2 seat_start(const Level *level, int seat)
{
    const Vec2 start = level->geometry.start;
    return seat == 0 ? start : (Vec2){start.x + seat * SEAT_SPACING, start.y};
}

/* Spawns the team in a row through `centre`, if it fits. `behind` seats come before the centre. */
static bool spawn_in_row(Race *race, const Level *level, Vec2 centre, Vec2 way, double behind)
{
    const Geometry *geometry = &level->geometry;
    for (int seat = 0; seat < level_seats(level); seat++) {
        const double offset = (seat - behind) * SEAT_SPACING;
        const Cast sight = {centre, vec_scale(way, copysign(1, offset)), fabs(offset), 0};
        race->racers[seat].spawn = vec_along(centre, way, offset);
        if (!geometry_is_clear(geometry, ROLES_UNSAFE, race->racers[seat].spawn, RACER_RADIUS) ||
            geometry_cast(geometry, ROLES_BLOCKING, &sight).shape)
            return false;
    }
    return true;
}

static void move_spawn(Race *race, const Level *level, Vec2 touched)
{
    const Vec2 middle = bounds_centre(level->geometry.gates[race->progress.stage]);
    const Vec2 centre =
        geometry_is_clear(&level->geometry, ROLES_UNSAFE, middle, RACER_RADIUS) ? middle : touched;
    const int last = level_seats(level) - 1;
    const Vec2 across = {1, 0}, upward = {0, 1};
    if (last > 0 && (spawn_in_row(race, level, centre, across, last / 2.0) ||
                     spawn_in_row(race, level, centre, across, 0) ||
                     spawn_in_row(race, level, centre, across, last) ||
                     spawn_in_row(race, level, centre, upward, 0)))
        return;
    for (int seat = 0; seat <= last; seat++)
        race->racers[seat].spawn = centre;
}

static void pass_gate(Race *race, const Level *level, Vec2 touched)
{
    Progress *progress = &race->progress;
    if (progress->stage == level->geometry.checkpoint_count) {
        progress->finished = true;
        return;
    }
    move_spawn(race, level, touched);
    progress->stage++;
    progress->split_ms = progress->time_ms;
}

typedef struct {
    bool hazard, gate;
} Touched;

static inline Touched find_touched(Vec2 from, Vec2 to, uint32_t gate, const Level *level,
                                   const ShapeCache *nearby)
{
    const Bounds area = bounds_of_path(from, to, RACER_RADIUS);
    Touched touched = {.hazard = to.y < level->geometry.bounds.min.y - level->tuning.fall_depth};
    if (level->moving.count == 0 && shape_cache_rules_out(nearby, ROLES_TRIGGER, area))
        return touched;
    ShapeQuery query = shape_query_start(nearby, ROLES_TRIGGER, area);
    for (const Shape *shape; (shape = shape_query_next(&query));) {
        if (shape->role == ROLE_HAZARD)
            touched.hazard = touched.hazard || path_touches(shape, from, to, RACER_RADIUS);
        else if (shape->gate == gate)
            touched.gate = touched.gate || path_touches(shape, from, to, RACER_RADIUS);
    }
    touched.hazard |= level->moving.count > 0 && carrying_crushes(to, nearby);
    return touched;
}

/* Falling right through a hazard is no rescue. */
static bool is_rescued(const Race *race, const Racer *racer, const Level *level)
{
    bool rescued = racer->body.pos.y > racer->down_y || racer_is_grounded(racer);
    for (const Racer *partner = race->racers; partner < race->racers + level_seats(level);
         partner++)
        rescued |=
            !partner->down && vec_distance(partner->body.pos, racer->body.pos) < rescue_reach;
    return rescued;
}

/* A roped team is lost only when every racer is down. */
static bool team_meets(Race *race, const Level *level, const Substep *substep)
{
    int down_count = 0;
    uint32_t least_stage = UINT32_MAX;
    Vec2 at_gate = race->racers[0].body.pos;
    for (int seat = 0; seat < level_seats(level); seat++) {
        Racer *racer = &race->racers[seat];
        const Touched touched = find_touched(substep->before[seat].pos, racer->body.pos,
                                             racer->stage, level, &substep->nearby[seat]);
        if (touched.hazard && !racer->down)
            racer->down_y = racer->body.pos.y;
        racer->down = touched.hazard || (racer->down && !is_rescued(race, racer, level));
        down_count += racer->down;
        if (touched.gate && !racer->down && racer->stage++ == race->progress.stage)
            at_gate = racer->body.pos;
        least_stage = racer->stage < least_stage ? racer->stage : least_stage;
    }
    if (down_count > team_rope_count(level))
        return false;
    if (least_stage > race->progress.stage)
        pass_gate(race, level, at_gate);
    return true;
}

bool triggers_meet(Race *race, const Level *level, const Substep *substep)
{
    if (level_seats(level) > 1)
        return team_meets(race, level, substep);
    const Vec2 pos = race->racers[0].body.pos;
    const Touched touched =
        find_touched(substep->before[0].pos, pos, race->progress.stage, level, &substep->nearby[0]);
    if (touched.gate && !touched.hazard)
        pass_gate(race, level, pos);
    return !touched.hazard;
}
