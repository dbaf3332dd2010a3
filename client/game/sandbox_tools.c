#include "client/game/sandbox_tools.h"

#include "shared/sim/race/prop_motion.h"
#include "shared/sim/ticks.h"

static const double end_radius = 0.3, easy_reach = 0.9;

static Vec2 fixed_end(const Tie *tie)
{
    return (Vec2){tie->x, tie->y};
}

DragOutline drag_outline(Drag drag, const Race *race, const Level *level)
{
    const Props *props = &race->props;
    if (drag.kind == DRAG_RACER)
        return (DragOutline){race->racers[0].body.pos, RACER_RADIUS};
    if (drag.kind == DRAG_PROP)
        return (DragOutline){props->bodies[drag.index].pos, level->layout.props[drag.index].radius};
    if (drag.kind == DRAG_TIE && drag.index < props->tie_count &&
        props->ties[drag.index].to == NO_PROP)
        return (DragOutline){fixed_end(&props->ties[drag.index]), end_radius};
    if (drag.kind == DRAG_HOOK && race->racers[0].body.attached &&
        race->racers[0].rope.held == NO_BODY) {
        const bool wrapped = race->racers[0].rope.wrap_count > 0;
        return (DragOutline){wrapped ? race->racers[0].rope.wraps[0].pivot
                                     : race->racers[0].body.anchor,
                             end_radius};
    }
    return (DragOutline){0};
}

Drag drag_at(const Race *race, const Level *level, Vec2 point)
{
    const uint8_t counts[] = {[DRAG_RACER] = 1,
                              [DRAG_PROP] = level->layout.prop_count,
                              [DRAG_HOOK] = 1,
                              [DRAG_TIE] = race->props.tie_count};
    Drag nearest = {0};
    double least = easy_reach;
    for (Drag drag = {DRAG_RACER, 0}; drag.kind <= DRAG_TIE; drag.kind++) {
        for (drag.index = 0; drag.index < counts[drag.kind]; drag.index++) {
            const DragOutline outline = drag_outline(drag, race, level);
            const double gap = vec_distance(point, outline.centre) - outline.radius;
            if (outline.radius > 0 && gap < least) {
                least = gap;
                nearest = drag;
            }
        }
    }
    return nearest;
}

/* A rope's end runs only a little ahead of what it tows, which may be stuck. */
static Vec2 tow(Vec2 end, Vec2 target, Vec2 load, double length, const Level *level)
{
    const double lead = 0.2;
    const Vec2 wanted = vec_add(end, vec_limit(vec_sub(target, end), 2 * lead));
    const double farthest = max_real(length + lead, vec_distance(end, load));
    const Vec2 allowed = vec_add(load, vec_limit(vec_sub(wanted, load), farthest));
    ShapeCache nearby;
    shape_cache_gather(&nearby, &level->geometry, bounds_around(end, 1));
    mover_move(&(Mover){&end, &(Vec2){0, 0}, 0.1, 0}, &nearby, allowed);
    return end;
}

static void pull_tie(Tie *tie, Props *props, const Level *level, Vec2 target)
{
    const Vec2 end = tow(fixed_end(tie), target, props->bodies[tie->from].pos, tie->length, level);
    tie->x = (float)end.x;
    tie->y = (float)end.y;
    props->resting &= ~tie_ends(tie);
}

/* Beyond a corner the rope keeps its length, and only turns about that corner. */
static void pull_hook(Race *race, const Level *level, Vec2 target)
{
    Grappler *body = &race->racers[0].body;
    Rope *rope = &race->racers[0].rope;
    if (rope->wrap_count == 0) {
        const double stretch = level->tuning.rope_stiffness > 0 ? 3 : 0;
        body->anchor = tow(body->anchor, target, body->pos, body->rope_length + stretch, level);
        return;
    }
    const Vec2 corner = rope->wrap_count > 1 ? rope->wraps[1].pivot : body->anchor;
    Vec2 *hook = &rope->wraps[0].pivot;
    const Vec2 way = vec_unit(vec_sub(target, corner));
    *hook = tow(*hook, vec_along(corner, way, vec_distance(*hook, corner)), corner, 0, level);
}

void drag_pull(Drag drag, Race *race, const Level *level, Vec2 target)
{
    if (drag_outline(drag, race, level).radius == 0)
        return;
    if (drag.kind == DRAG_RACER)
        race->racers[0].body.vel =
            vec_scale(vec_sub(target, race->racers[0].body.pos), 0.25 * TICK_HZ);
    else if (drag.kind == DRAG_PROP)
        props_drag(&race->props, level, drag.index, target);
    else if (drag.kind == DRAG_TIE)
        pull_tie(&race->props.ties[drag.index], &race->props, level, target);
    else
        pull_hook(race, level, target);
}

bool sandbox_next_kit(Course *course, LocalRun *run, Error *error)
{
    Level *level = &course->level;
    do
        level->kit = (level->kit + 1) % KIT_COUNT;
    while (kit_game(level->kit) != GAME_RACE);
    level->tuning = tuning_for_kit(level->kit, level->ruleset);

    Race *race = &run->state.race;
    race->racers[0].body.attached = false;
    race->racers[0].rope = (Rope){.held = NO_BODY};
    race->racers[0].shotgun = (Shotgun){0};
    race->racers[0].grip = (WallGrip){0};
    run->before = run->state;
    return course_finalize(course, error);
}
