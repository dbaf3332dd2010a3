#include "shared/sim/race/racer.h"

#include "shared/sim/race/ground_move.h"
#include "shared/sim/race/hook.h"
#include "shared/sim/race/prop_motion.h"
#include "shared/sim/race/rope_physics.h"
#include "shared/sim/race/rope_tie.h"
#include "shared/sim/race/rope_wrap.h"
#include "shared/sim/race/shotgun.h"
#include "shared/sim/race/wall_grip.h"
#include "shared/sim/ticks.h"

static void place_at_spawn(Racer *racer, const Level *level)
{
    racer->body = grappler_create(racer->spawn);
    racer->contacts = (Contacts){0};
    racer->swept = 0;
    racer->rope = (Rope){.prop = NO_PROP};
    racer->shotgun = (Shotgun){0};
    racer->grip = (WallGrip){0};
    racer->air_ticks = LONG_AGO;
    racer->jump_age = LONG_AGO;
    props_start(&racer->props, &level->layout);
}

void racer_start(Racer *racer, const Level *level)
{
    *racer = (Racer){.spawn = level->geometry.start};
    place_at_spawn(racer, level);
}

static void respawn(Racer *racer, const Level *level)
{
    racer->respawns++;
    place_at_spawn(racer, level);
}

static void propel(Racer *racer, Input input, const Tuning *tuning)
{
    if (shotgun_dash(racer))
        return;
    GrapplerInput steering = {axis_value(input.move), axis_value(input.reel)};
    if (racer_is_grounded(racer)) {
        ground_move_run(racer, tuning, steering.move_x);
        steering.move_x = 0;
    }
    wall_grip_hold(racer, input, tuning);
    rope_physics_advance(racer, steering, tuning);
}

static bool can_wrap(const Racer *racer, const Tuning *tuning)
{
    return tuning->wrap != 0 && racer->body.attached && racer->rope.prop == NO_PROP;
}

static void move(Racer *racer, Input input, const Level *level, const ShapeCache *nearby,
                 const AwakeProps *awake_props)
{
    const Tuning *tuning = &level->tuning;
    Grappler *body = &racer->body;
    const Grappler before = *body;
    propel(racer, input, tuning);

    const Vec2 target = body->pos;
    body->pos = before.pos;
    const Mover mover = {&body->pos, &body->vel, RACER_RADIUS, 0};
    racer->contacts =
        mover_glide(&mover, nearby, target) ? (Contacts){0} : mover_move(&mover, nearby, target);
    if (awake_props->awake_count > 0)
        props_advance(racer, level, awake_props, nearby);
    rope_physics_settle(racer, &before, tuning);
    if (can_wrap(racer, tuning))
        rope_wrap_update(racer, before.pos, nearby);
    body->vel = vec_limit(body->vel, tuning->speed_cap);
}

static void pass_gate(Racer *racer, const Geometry *geometry)
{
    Progress *progress = &racer->progress;
    if (progress->stage == geometry->checkpoint_count) {
        progress->finished = true;
        return;
    }
    const Vec2 centre = bounds_centre(geometry->gates[progress->stage]);
    const bool safe =
        geometry_is_clear(geometry, ROLES_BLOCKING | 1 << ROLE_HAZARD, centre, RACER_RADIUS);
    racer->spawn = safe ? centre : racer->body.pos;
    progress->stage++;
    progress->split_ms = progress->time_ms;
}

static void meet_triggers(Racer *racer, Vec2 from, const Level *level, const ShapeCache *nearby)
{
    const Vec2 to = racer->body.pos;
    const Bounds area =
        bounds_union(bounds_around(from, RACER_RADIUS), bounds_around(to, RACER_RADIUS));
    bool lost = to.y < level->geometry.bounds.min.y - level->tuning.fall_depth;
    bool at_gate = false;
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = shape_cache_next(nearby, ROLES_TRIGGER, area, &cursor));) {
        if (shape->role == ROLE_HAZARD)
            lost = lost || path_touches(shape, from, to, RACER_RADIUS);
        else if (shape->gate == racer->progress.stage)
            at_gate = at_gate || path_touches(shape, from, to, RACER_RADIUS);
    }
    if (lost)
        respawn(racer, level);
    else if (at_gate)
        pass_gate(racer, &level->geometry);
}

static void gather_shapes(ShapeCache *nearby, const Racer *racer, const Level *level)
{
    const double reach = RACER_RADIUS + (vec_length(racer->body.vel) + 10) * TICK_SECONDS;
    Bounds area = bounds_around(racer->body.pos, reach);
    if (can_wrap(racer, &level->tuning))
        area = bounds_union(area, bounds_around(racer->body.anchor, 0));
    shape_cache_gather(nearby, &level->geometry, area);
}

static void take_input(Racer *racer, Input input, const Level *level)
{
    const unsigned pressed = input.buttons & ~(unsigned)racer->buttons;
    racer->buttons = input.buttons;
    if (input.move != 0)
        racer->facing_left = input.move < 0;
    if (pressed & BUTTON_RESPAWN)
        respawn(racer, level);
    ground_move_jump(racer, &level->tuning, pressed & BUTTON_JUMP);
    hook_update(racer, input, pressed & BUTTON_GRAPPLE, level);
    if (input.buttons & BUTTON_TIE)
        tie_off(racer, level);
    shotgun_update(racer, input, &level->tuning);
}

void racer_step(Racer *racer, Input input, const Level *level)
{
    Progress *progress = &racer->progress;
    if (progress->finished)
        return;
    take_input(racer, input, level);

    ShapeCache nearby;
    gather_shapes(&nearby, racer, level);
    AwakeProps awake_props;
    props_gather_awake(&awake_props, racer, level);
    wall_grip_update(racer, input, &level->tuning, &nearby);
    racer->body.vel = vec_limit(racer->body.vel, level->tuning.speed_cap);
    for (uint32_t substep = 1; substep <= SUBSTEPS && !progress->finished; substep++) {
        const Vec2 from = racer->body.pos;
        progress->time_ms = substeps_to_ms((uint64_t)progress->ticks * SUBSTEPS + substep);
        move(racer, input, level, &nearby, &awake_props);
        const uint32_t respawns = racer->respawns;
        meet_triggers(racer, from, level, &nearby);
        if (racer->respawns != respawns)
            props_gather_awake(&awake_props, racer, level);
    }
    progress->ticks++;
}

static void rope_serialize(Rope *rope, StateStream *stream)
{
    stream_byte(stream, &rope->wrap_count, WRAPS_MAX);
    for (int i = 0; i < rope->wrap_count; i++) {
        stream_vec(stream, &rope->wraps[i].pivot);
        stream_bool(stream, &rope->wraps[i].clockwise);
    }
    stream_byte(stream, &rope->prop, NO_PROP);
    stream_byte(stream, &rope->delay, UINT8_MAX);
    stream_bool(stream, &rope->spent);
}

static void shotgun_serialize(Shotgun *shotgun, StateStream *stream)
{
    stream_vec(stream, &shotgun->direction);
    stream_count(stream, &shotgun->cooldown, UINT32_MAX);
    stream_count(stream, &shotgun->dash_left, UINT32_MAX);
}

static void grip_serialize(WallGrip *grip, StateStream *stream)
{
    stream_real(stream, &grip->fatigue);
    uint8_t side = (uint8_t)(grip->side + 1);
    stream_byte(stream, &side, 2);
    if (stream->mode == STREAM_READ)
        grip->side = (int8_t)(side - 1);
}

void racer_serialize(Racer *racer, const Level *level, StateStream *stream)
{
    stream_vec(stream, &racer->body.pos);
    stream_vec(stream, &racer->body.vel);
    stream_bool(stream, &racer->body.attached);
    stream_vec(stream, &racer->body.anchor);
    stream_real(stream, &racer->body.rope_length);
    stream_vec(stream, &racer->contacts.ground);
    stream_vec(stream, &racer->contacts.wall);
    stream_vec(stream, &racer->spawn);
    stream_real(stream, &racer->swept);
    stream_count(stream, &racer->respawns, UINT32_MAX);
    stream_byte(stream, &racer->buttons, BUTTONS_ALL);
    stream_byte(stream, &racer->air_ticks, LONG_AGO);
    stream_byte(stream, &racer->jump_age, LONG_AGO);
    stream_bool(stream, &racer->facing_left);
    rope_serialize(&racer->rope, stream);
    if (racer->rope.prop != NO_PROP)
        stream->failed |= racer->rope.prop >= level->layout.prop_count || !racer->body.attached;
    props_serialize(&racer->props, &level->layout, stream);
    if (level->tuning.shotgun != 0)
        shotgun_serialize(&racer->shotgun, stream);
    if (level->tuning.wall_grip != 0)
        grip_serialize(&racer->grip, stream);
}
