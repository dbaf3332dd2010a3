#include "shared/sim/race/carrying.h"

#include "shared/sim/race/rope_wrap.h"
#include "shared/sim/ticks.h"

/* More than a part advances in a substep, so that one blow is no crush. */
static const double crush_depth = 0.2;
static const double touching_gap = 0.02;
/* Beyond its own speed, what ropes and other bodies may move a body in a tick. */
static const double body_margin = 1;

static PartSet parts_near_body(const Level *level, Vec2 pos, double radius)
{
    return moving_parts_near(&level->moving, pos,
                             radius + body_margin + level->tuning.speed_cap * TICK_SECONDS);
}

PartSet carrying_parts_in_play(const Race *race, const Level *level)
{
    PartSet set = 0;
    for (int seat = 0; seat < level_seats(level); seat++)
        set |= parts_near_body(level, race->racers[seat].body.pos, RACER_RADIUS);
    for (int i = 0; i < level->layout.prop_count; i++)
        set |= parts_near_body(level, race->props.bodies[i].pos, level->layout.props[i].radius);
    return set;
}

bool carrying_clock_runs(const Race *race, const Level *level, int clock)
{
    if (clock == 0)
        return true;
    for (int i = 0; i < level->devices.count; i++) {
        const Device *device = &level->devices.items[i];
        if (device->channel == level->moving.drives[clock - 1] && device_drives(device->kind) &&
            device_is_active(&race->devices, i))
            return true;
    }
    return false;
}

/* Where a part is after `substeps` of the coming tick. */
static Placement placement_after(const Race *race, const Level *level, int index, double substeps)
{
    const MovingPart *part = &level->moving.items[index];
    const double run = carrying_clock_runs(race, level, part->clock) ? substeps / SUBSTEPS : 0;
    return moving_part_placement(part, race->clocks.ticks[part->clock] + run);
}

/* Returns how many shapes there are. */
static uint32_t place_shapes(PosedParts *parts, const Level *level)
{
    Shape *shape = parts->shapes;
    Corner *corners = parts->corners;
    for (const PartMove *move = parts->moves; move < parts->moves + parts->count; move++) {
        const MovingPart *part = &level->moving.items[move->part];
        const double travel = part->top_speed * TICK_SECONDS;
        for (uint32_t i = 0; i < part->geometry.shape_count; i++, shape++) {
            *shape = moving_part_shape(part, move->to, &part->geometry.shapes[i], corners);
            shape->bounds = (Bounds){bounds_around(shape->bounds.min, travel).min,
                                     bounds_around(shape->bounds.max, travel).max};
            shape->move = move;
            corners += shape->corner_count;
        }
    }
    return (uint32_t)(shape - parts->shapes);
}

const Level *carrying_pose(PosedParts *parts, PosedLevel *posed, const Race *race,
                           const Level *level, PartSet set)
{
    if (level != &posed->level)
        posed->level = *level;
    parts->count = 0;
    for (uint8_t i = 0; i < level->moving.count; i++)
        if (set >> i & 1)
            parts->moves[parts->count++] = (PartMove){placement_after(race, level, i, -1),
                                                      placement_after(race, level, i, 0), i};
    Geometry *geometry = &posed->level.geometry;
    if (level->devices.count == 0)
        geometry->overlay_count = 0;
    geometry->overlay = posed->shapes;
    const uint32_t count = place_shapes(parts, level);
    for (uint32_t i = 0; i < count; i++)
        posed->shapes[geometry->overlay_count++] = &parts->shapes[i];
    return &posed->level;
}

void carrying_advance(PosedParts *parts, const Race *race, const Level *level, uint32_t count)
{
    for (PartMove *move = parts->moves; move < parts->moves + parts->count; move++) {
        move->from = move->to;
        move->to = placement_after(race, level, move->part, count);
    }
    place_shapes(parts, level);
}

static Vec2 *hook_of(Racer *racer)
{
    return racer->rope.wrap_count > 0 ? &racer->rope.wraps[0].pivot : &racer->body.anchor;
}

void carrying_tow(Race *race, int seat, const Level *level, uint32_t count, Substep *substep)
{
    Racer *racer = &race->racers[seat];
    const uint8_t index = racer->rope.part - 1;
    const PartMove move = {placement_after(race, level, index, count - 1),
                           placement_after(race, level, index, count), index};
    const Vec2 from = *hook_of(racer), to = part_move_apply(&move, from);
    if (level->tuning.wrap != 0)
        rope_wrap_move_hook(racer, from, to, &substep->nearby[seat]);
    else
        racer->body.anchor = to;
    /* Round a corner, the part draws rope as a winch does, until the racer is at that corner. */
    const bool straight = racer->rope.wrap_count == 0;
    if (!straight && racer->body.rope_length < RACER_RADIUS / 2)
        racer_lose_rope(racer);
    substep->anchor_vel[seat] = straight ? vec_scale(vec_sub(to, from), SUBSTEP_HZ) : (Vec2){0, 0};
    substep->before[seat].rope_length = racer->body.rope_length;
}

static bool touches_part(Vec2 pos, double radius, const ShapeCache *nearby)
{
    const Bounds area = bounds_around(pos, radius);
    ShapeQuery query = shape_query_start(nearby, ROLES_BLOCKING, area);
    for (const Shape *shape; (shape = shape_query_next(&query));)
        if (shape->move && shape_nearest(shape, pos).distance < radius)
            return true;
    return false;
}

void carrying_slip(Racer *racer, const Tuning *tuning, const ShapeCache *nearby)
{
    Grappler *body = &racer->body;
    if (!body->attached || racer->rope.held != NO_BODY)
        return;
    const double distance = vec_distance(body->pos, body->anchor);
    if (distance <= body->rope_length + 1e-9 ||
        (racer->rope.part == 0 && !touches_part(body->pos, RACER_RADIUS + touching_gap, nearby)))
        return;
    const bool springy = tuning->rope_stiffness > 0;
    if (distance + rope_wrap_length(racer) > tuning->grappler.max_rope * (springy ? 2 : 1))
        racer_lose_rope(racer);
    else if (!springy)
        body->rope_length = distance;
}

bool carrying_crushes(Vec2 pos, const ShapeCache *nearby)
{
    return touches_part(pos, RACER_RADIUS - crush_depth, nearby);
}

void carrying_step_clocks(Race *race, const Level *level)
{
    for (int clock = 0; clock <= level->moving.drive_count; clock++)
        race->clocks.ticks[clock] += carrying_clock_runs(race, level, clock);
}

void carrying_respawn(Race *race)
{
    race->clocks = (PartClocks){{race->clocks.ticks[0]}};
}

void carrying_blend(Race *race, const Race *next, double share, const Level *level)
{
    const PartClocks before = race->clocks;
    for (int clock = 0; clock <= level->moving.drive_count; clock++)
        race->clocks.ticks[clock] = lerp(before.ticks[clock], next->clocks.ticks[clock], share);
    for (Racer *racer = race->racers; racer < race->racers + level_seats(level); racer++) {
        if (racer->rope.part == 0)
            continue;
        const MovingPart *part = &level->moving.items[racer->rope.part - 1];
        const PartMove move = {.from = moving_part_placement(part, before.ticks[part->clock]),
                               .to = moving_part_placement(part, race->clocks.ticks[part->clock])};
        *hook_of(racer) = part_move_apply(&move, *hook_of(racer));
    }
}

void carrying_serialize(Race *race, const Level *level, StateStream *stream)
{
    if (level->moving.count == 0)
        return;
    for (Racer *racer = race->racers; racer < race->racers + level_seats(level); racer++) {
        stream_vec(stream, &racer->contacts.carry);
        stream_byte(stream, &racer->rope.part, level->moving.count);
        if (racer->rope.part != 0)
            stream->failed |= !racer->body.attached || racer->rope.held != NO_BODY;
    }
    for (int clock = 0; clock <= level->moving.drive_count; clock++) {
        uint32_t ticks = (uint32_t)race->clocks.ticks[clock];
        stream_count(stream, &ticks, UINT32_MAX);
        if (stream->mode == STREAM_READ)
            race->clocks.ticks[clock] = ticks;
    }
}
