#include "shared/sim/race/hook.h"

#include "shared/sim/race/aim_fan.h"
#include "shared/sim/race/carrying.h"
#include "shared/sim/race/device_step.h"
#include "shared/sim/race/ground_move.h"

#include <stddef.h>

enum { HOP_TICKS = 8 }; /* from the hop of jump_first to the shot */

/* An anchor may be set this deep in the girder that carries it. */
static const double anchor_inset = 0.55;
/* A cast takes an anchor that it passes this near. */
static const double anchor_reach = 0.6;

double hook_reach(const Tuning *tuning)
{
    return min_real(tuning->hook_range, tuning->grappler.max_rope);
}

static bool in_sight(const Geometry *geometry, Vec2 from, Vec2 offset, double distance)
{
    const Cast ray = {from, vec_unit(offset), max_real(distance, 0), 0};
    return geometry_cast(geometry, ROLES_BLOCKING, &ray).shape == NULL;
}

/* The search for the nearest anchor or, with an aim, the one nearest that direction. */
typedef struct {
    const Level *level;
    Vec2 from, aim;
    bool aimed;
    HookTarget best;
    double best_cost;
} Search;

static uint8_t part_of(const Shape *shape)
{
    return shape->move ? shape->move->part + 1 : 0;
}

static void consider(Search *search, Vec2 point, BodyId body, uint8_t part)
{
    const Vec2 offset = vec_sub(point, search->from);
    const double distance = vec_length(offset);
    const double cost = search->aimed ? -vec_dot(search->aim, vec_unit(offset)) : distance;
    if (distance <= hook_reach(&search->level->tuning) &&
        (!search->best.found || cost < search->best_cost) &&
        in_sight(&search->level->geometry, search->from, offset,
                 distance - (body == NO_BODY ? anchor_inset : 0))) {
        search->best = (HookTarget){true, point, body, part};
        search->best_cost = cost;
    }
}

/* Props count as anchors. */
static HookTarget best_anchor(const Racer *racer, const Props *props, Input input,
                              const Level *level)
{
    Search search = {level, racer->body.pos, .aimed = input.buttons & BUTTON_AIM};
    if (search.aimed)
        search.aim = input_aim_direction(input);
    const Bounds area = bounds_around(search.from, hook_reach(&level->tuning));
    uint32_t cursor = 0;
    for (const Shape *shape;
         (shape = geometry_next(&level->geometry, 1 << ROLE_ANCHOR, area, &cursor));)
        consider(&search, shape->corners[0].pos, NO_BODY, part_of(shape));
    for (PropIndex i = 0; i < level->layout.prop_count; i++)
        consider(&search, props->bodies[i].pos, i, 0);
    return search.best;
}

/* The first thing along `direction`, unless that is slick. */
static HookTarget cast_hook(const Racer *racer, const Props *props, Vec2 direction, double radius,
                            const Level *level)
{
    const Vec2 pos = racer->body.pos;
    const double range = hook_reach(&level->tuning);
    Hit first =
        geometry_cast(&level->geometry, ROLES_BLOCKING, &(Cast){pos, direction, range, radius});
    const Hit anchor = geometry_cast(&level->geometry, 1 << ROLE_ANCHOR,
                                     &(Cast){pos, direction, first.distance, anchor_reach});
    if (anchor.shape)
        first = anchor;
    const PropIndex prop =
        props_cast(props, &level->layout, &(Cast){pos, direction, first.distance, radius});
    if (prop != NO_PROP) {
        const Vec2 centre = props->bodies[prop].pos;
        return (HookTarget){vec_distance(pos, centre) <= range, centre, prop, 0};
    }
    if (!first.shape || first.shape->role == ROLE_SLICK || vec_distance(pos, first.point) > range)
        return (HookTarget){0};
    return (HookTarget){true, first.point, NO_BODY, part_of(first.shape)};
}

static HookTarget course_target(const Racer *racer, const Props *props, Input input,
                                const Level *level)
{
    const Tuning *tuning = &level->tuning;
    const bool aimed = input.buttons & BUTTON_AIM;
    if (tuning->hook_solids == 0)
        return best_anchor(racer, props, input, level);
    if (aimed && tuning->aim_fan == 0)
        return cast_hook(racer, props, input_aim_direction(input), 0, level);

    const Fan fan = fan_create(racer, input, tuning);
    for (int rank = 0; rank < fan.count; rank++) {
        const HookTarget target =
            cast_hook(racer, props, fan_direction(&fan, rank), tuning->fan_radius, level);
        if (target.found)
            return target;
    }
    /* An anchor is small enough to lie between two of the fan's directions. */
    return best_anchor(racer, props, input, level);
}

/* Partners are always near, so the hook takes one only if it is aimed right at them, or if they
 * hold on and there is nothing else. */
HookTarget hook_target(const Race *race, int seat, Input input, const Level *level)
{
    PosedLevel posed;
    level = devices_pose(&posed, &race->devices, level);
    const Racer *racer = &race->racers[seat];
    PosedParts parts;
    if (level->moving.count > 0)
        level = carrying_pose(&parts, &posed, race, level,
                              moving_parts_near(&level->moving, racer->body.pos,
                                                hook_reach(&level->tuning) + anchor_reach));
    const HookTarget other = course_target(racer, &race->props, input, level);
    Search search = {level, racer->body.pos, .aimed = false};
    for (int i = 0; i < level_seats(level); i++) {
        if (i == seat)
            continue;
        const Racer *partner = &race->racers[i];
        const Vec2 offset = vec_sub(partner->body.pos, search.from);
        const Vec2 aim = input_aim_direction(input);
        const bool aimed_at = (input.buttons & BUTTON_AIM) && vec_dot(offset, aim) > 0 &&
                              fabs(vec_cross(offset, aim)) < RACER_RADIUS;
        if (aimed_at || (!other.found && racer_holds_on(partner, level)))
            consider(&search, partner->body.pos, (BodyId)(FIRST_RACER_BODY + i), 0);
    }
    return search.best.found ? search.best : other;
}

static void let_go(Racer *racer, const Tuning *tuning)
{
    Grappler *body = &racer->body;
    if (body->attached) {
        const double earned = min_real(racer->swept / (tuning->boost_angle * DEGREE), 1);
        grappler_release(body, &tuning->grappler, earned);
        body->vel = vec_along(body->vel, vec_unit(body->vel), tuning->release_bump * earned);
    }
    racer->swept = 0;
    racer->rope = (Rope){.held = NO_BODY};
}

void hook_update(Race *race, int seat, Input input, bool pressed, const Level *level)
{
    Racer *racer = &race->racers[seat];
    const Tuning *tuning = &level->tuning;
    Rope *rope = &racer->rope;
    if (!(input.buttons & BUTTON_GRAPPLE)) {
        if (racer->body.attached || rope->spent || rope->delay > 0)
            let_go(racer, tuning);
        return;
    }
    if (racer->body.attached || rope->spent)
        return;
    if (pressed && tuning->jump_first != 0 && racer_is_grounded(racer)) {
        ground_move_leap(racer, tuning);
        rope->delay = HOP_TICKS;
    } else if (rope->delay == 0 || --rope->delay == 0) {
        const HookTarget target = hook_target(race, seat, input, level);
        if (target.found && grappler_attach(&racer->body, &tuning->grappler, target.point)) {
            rope->held = target.body;
            rope->part = target.part;
        }
    }
}
