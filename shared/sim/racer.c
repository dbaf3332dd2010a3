#include "shared/sim/racer.h"

#include "shared/sim/grip.h"
#include "shared/sim/hook.h"
#include "shared/sim/legs.h"
#include "shared/sim/prop_motion.h"
#include "shared/sim/shotgun.h"
#include "shared/sim/tether.h"
#include "shared/sim/ticks.h"
#include "shared/sim/tie.h"
#include "shared/sim/wrap.h"

static void place_at_spawn(Racer *racer, const Level *level)
{
    racer->body = grappler_create(racer->spawn);
    racer->contacts = (Contacts){0};
    racer->swept = 0;
    racer->rope = (Rope){.prop = NO_PROP};
    racer->shotgun = (Shotgun){0};
    racer->grip = (Grip){0};
    racer->air_ticks = LONG_AGO;
    racer->jump_age = LONG_AGO;
    props_start(&racer->props, &level->layout);
}

void racer_start(Racer *racer, const Level *level)
{
    *racer = (Racer){.spawn = level->geometry.start};
    place_at_spawn(racer, level);
}

bool racer_is_grounded(const Racer *racer)
{
    return racer->contacts.ground.y > 0;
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
        legs_run(racer, tuning, steering.move_x);
        steering.move_x = 0;
    }
    grip_hold(racer, input, tuning);
    tether_advance(racer, steering, tuning);
}

static bool can_wrap(const Racer *racer, const Tuning *tuning)
{
    return tuning->wrap != 0 && racer->body.attached && racer->rope.prop == NO_PROP;
}

static void move(Racer *racer, Input input, const Level *level, const Nearby *nearby,
                 const PropSurvey *round_props)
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
    if (round_props->awake_count > 0)
        props_advance(racer, level, round_props, nearby);
    tether_settle(racer, &before, tuning);
    if (can_wrap(racer, tuning))
        wrap_update(racer, before.pos, nearby);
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

static void meet_triggers(Racer *racer, Vec2 from, const Level *level, const Nearby *nearby)
{
    const Vec2 to = racer->body.pos;
    const Bounds area =
        bounds_union(bounds_around(from, RACER_RADIUS), bounds_around(to, RACER_RADIUS));
    bool lost = to.y < level->geometry.bounds.min.y - level->tuning.fall_depth;
    bool at_gate = false;
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = nearby_next(nearby, ROLES_TRIGGER, area, &cursor));) {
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

static void survey(Nearby *nearby, const Racer *racer, const Level *level)
{
    const double reach = RACER_RADIUS + (vec_length(racer->body.vel) + 10) * TICK_SECONDS;
    Bounds area = bounds_around(racer->body.pos, reach);
    if (can_wrap(racer, &level->tuning))
        area = bounds_union(area, bounds_around(racer->body.anchor, 0));
    nearby_gather(nearby, &level->geometry, area);
}

static void take_input(Racer *racer, Input input, const Level *level)
{
    const unsigned pressed = input.buttons & ~(unsigned)racer->buttons;
    racer->buttons = input.buttons;
    if (input.move != 0)
        racer->facing_left = input.move < 0;
    if (pressed & BUTTON_RESPAWN)
        respawn(racer, level);
    legs_jump(racer, &level->tuning, pressed & BUTTON_JUMP);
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

    Nearby nearby;
    survey(&nearby, racer, level);
    PropSurvey round_props;
    props_survey(&round_props, racer, level);
    grip_update(racer, input, &level->tuning, &nearby);
    racer->body.vel = vec_limit(racer->body.vel, level->tuning.speed_cap);
    for (uint32_t substep = 1; substep <= SUBSTEPS && !progress->finished; substep++) {
        const Vec2 from = racer->body.pos;
        progress->time_ms = substeps_to_ms((uint64_t)progress->ticks * SUBSTEPS + substep);
        move(racer, input, level, &nearby, &round_props);
        const uint32_t respawns = racer->respawns;
        meet_triggers(racer, from, level, &nearby);
        if (racer->respawns != respawns)
            props_survey(&round_props, racer, level);
    }
    progress->ticks++;
}

static void rope_fields(Rope *rope, Fields *fields)
{
    fields_byte(fields, &rope->wrap_count, WRAPS_MAX);
    for (int i = 0; i < rope->wrap_count; i++) {
        fields_vec(fields, &rope->wraps[i].pivot);
        fields_bool(fields, &rope->wraps[i].clockwise);
    }
    fields_byte(fields, &rope->prop, NO_PROP);
    fields_byte(fields, &rope->delay, UINT8_MAX);
    fields_bool(fields, &rope->spent);
}

static void shotgun_fields(Shotgun *shotgun, Fields *fields)
{
    fields_vec(fields, &shotgun->direction);
    fields_count(fields, &shotgun->cooldown, UINT32_MAX);
    fields_count(fields, &shotgun->dash_left, UINT32_MAX);
}

static void grip_fields(Grip *grip, Fields *fields)
{
    fields_real(fields, &grip->fatigue);
    uint8_t side = (uint8_t)(grip->side + 1);
    fields_byte(fields, &side, 2);
    if (fields->mode == FIELDS_READ)
        grip->side = (int8_t)(side - 1);
}

void racer_fields(Racer *racer, const Level *level, Fields *fields)
{

    fields_vec(fields, &racer->body.pos);
    fields_vec(fields, &racer->body.vel);
    fields_bool(fields, &racer->body.attached);
    fields_vec(fields, &racer->body.anchor);
    fields_real(fields, &racer->body.rope_length);
    fields_vec(fields, &racer->contacts.ground);
    fields_vec(fields, &racer->contacts.wall);
    fields_vec(fields, &racer->spawn);
    fields_real(fields, &racer->swept);
    fields_count(fields, &racer->respawns, UINT32_MAX);
    fields_byte(fields, &racer->buttons, BUTTONS_ALL);
    fields_byte(fields, &racer->air_ticks, LONG_AGO);
    fields_byte(fields, &racer->jump_age, LONG_AGO);
    fields_bool(fields, &racer->facing_left);
    rope_fields(&racer->rope, fields);
    if (racer->rope.prop != NO_PROP)
        fields->failed |= racer->rope.prop >= level->layout.prop_count || !racer->body.attached;
    props_fields(&racer->props, &level->layout, fields);
    if (level->tuning.shotgun != 0)
        shotgun_fields(&racer->shotgun, fields);
    if (level->tuning.wall_grip != 0)
        grip_fields(&racer->grip, fields);
}
