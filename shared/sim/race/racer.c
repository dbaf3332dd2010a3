#include "shared/sim/race/racer.h"

#include "shared/sim/race/ground_move.h"
#include "shared/sim/race/hook.h"
#include "shared/sim/race/rope_physics.h"
#include "shared/sim/race/rope_tie.h"
#include "shared/sim/race/rope_wrap.h"
#include "shared/sim/race/shotgun.h"
#include "shared/sim/race/wall_grip.h"
#include "shared/sim/ticks.h"

void racer_place(Racer *racer)
{
    *racer = (Racer){.body = grappler_create(racer->spawn),
                     .spawn = racer->spawn,
                     .buttons = racer->buttons,
                     .air_ticks = LONG_AGO,
                     .jump_age = LONG_AGO,
                     .facing_left = racer->facing_left,
                     .rope.held = NO_BODY};
}

static bool can_wrap(const Racer *racer, const Tuning *tuning)
{
    return tuning->wrap != 0 && racer->body.attached && racer->rope.held == NO_BODY;
}

void racer_gather_shapes(const Racer *racer, int seat, const Level *level, Substep *substep)
{
    const double reach = RACER_RADIUS + (vec_length(racer->body.vel) + 10) * TICK_SECONDS;
    const Bounds area = bounds_around(racer->body.pos, reach);
    if (!can_wrap(racer, &level->tuning)) {
        shape_cache_gather(&substep->nearby[seat], &level->geometry, area);
        return;
    }
    rope_wrap_look_around(&substep->by_hook_rope[seat], &racer->body, &level->geometry, area);
    shape_cache_narrow(&substep->nearby[seat], &substep->by_hook_rope[seat].shapes, area);
}

void racer_take_input(Race *race, int seat, Input input, const Level *level)
{
    Racer *racer = &race->racers[seat];
    const unsigned pressed = input.buttons & ~(unsigned)racer->buttons;
    racer->buttons = input.buttons;
    if (input.move != 0)
        racer->facing_left = input.move < 0;
    ground_move_jump(racer, &level->tuning, pressed & BUTTON_JUMP);
    hook_update(race, seat, input, pressed & BUTTON_GRAPPLE, level);
    if (input.buttons & BUTTON_TIE)
        tie_off(racer, &race->props, level);
    shotgun_update(racer, input, &level->tuning);
}

/* The swing is worked out as the anchor sees it, which has already made its move. */
static void swing_towed(Racer *racer, GrapplerInput steering, const Tuning *tuning, Vec2 anchor_vel)
{
    Grappler *body = &racer->body;
    body->pos = vec_along(body->pos, anchor_vel, SUBSTEP_SECONDS);
    body->vel = vec_sub(body->vel, anchor_vel);
    rope_physics_advance(racer, steering, tuning);
    body->vel = vec_add(body->vel, anchor_vel);
}

/* `anchor_vel` is NULL unless the hook is in a moving part. */
static inline void propel(Racer *racer, Input input, const Level *level, const Vec2 *anchor_vel)
{
    if (shotgun_dash(racer))
        return;
    const Tuning *tuning = &level->tuning;
    const bool holds_on = racer_holds_on(racer, level);
    GrapplerInput steering = {axis_value(input.move), holds_on ? 0 : axis_value(input.reel)};
    if (racer_is_grounded(racer)) {
        ground_move_run(racer, tuning, holds_on ? 0 : steering.move_x, racer->tugged && !holds_on);
        steering.move_x = 0;
    }
    wall_grip_hold(racer, input, tuning);
    if (anchor_vel)
        swing_towed(racer, steering, tuning, *anchor_vel);
    else
        rope_physics_advance(racer, steering, tuning);
}

static inline void move(Racer *racer, Input input, const Level *level, const ShapeCache *nearby,
                        const Vec2 *anchor_vel)
{
    Grappler *body = &racer->body;
    const Vec2 from = body->pos;
    propel(racer, input, level, anchor_vel);

    const Vec2 target = body->pos;
    body->pos = from;
    const Mover mover = {&body->pos, &body->vel, RACER_RADIUS, 0};
    racer->contacts =
        mover_glide(&mover, nearby, target) ? (Contacts){0} : mover_move(&mover, nearby, target);
}

void racer_move(Racer *racer, Input input, const Level *level, const ShapeCache *nearby)
{
    move(racer, input, level, nearby, NULL);
}

void racer_move_towed(Racer *racer, Input input, const Level *level, const ShapeCache *nearby,
                      Vec2 anchor_vel)
{
    move(racer, input, level, nearby, &anchor_vel);
}

void racer_settle(Racer *racer, Vec2 from, const Tuning *tuning, const RopeSurroundings *by_rope)
{
    if (can_wrap(racer, tuning))
        rope_wrap_update(racer, from, by_rope);
    racer->body.vel = vec_limit(racer->body.vel, tuning->speed_cap);
}

static void rope_serialize(Rope *rope, StateStream *stream)
{
    wraps_serialize(rope->wraps, &rope->wrap_count, stream);
    stream_byte(stream, &rope->held, BODY_IDS - 1);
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

static bool can_hold(int seat, BodyId body, const Level *level)
{
    const int partner = body - FIRST_RACER_BODY;
    return body < level->layout.prop_count ||
           (partner >= 0 && partner < level_seats(level) && partner != seat);
}

void racer_serialize_body(Race *race, int seat, const Level *level, StateStream *stream)
{
    Racer *racer = &race->racers[seat];
    stream_vec(stream, &racer->body.pos);
    stream_vec(stream, &racer->body.vel);
    stream_bool(stream, &racer->body.attached);
    stream_vec(stream, &racer->body.anchor);
    stream_real(stream, &racer->body.rope_length);
    stream_vec(stream, &racer->contacts.ground);
    stream_vec(stream, &racer->contacts.wall);
    stream_vec(stream, &racer->spawn);
    stream_real(stream, &racer->swept);
    if (seat == 0)
        stream_count(stream, &race->respawns, UINT32_MAX);
    stream_byte(stream, &racer->buttons, BUTTONS_ALL);
    stream_byte(stream, &racer->air_ticks, LONG_AGO);
    stream_byte(stream, &racer->jump_age, LONG_AGO);
    stream_bool(stream, &racer->facing_left);
    rope_serialize(&racer->rope, stream);
    if (racer->rope.held != NO_BODY)
        stream->failed |= !can_hold(seat, racer->rope.held, level) || !racer->body.attached;
}

void racer_serialize_abilities(Racer *racer, const Level *level, StateStream *stream)
{
    if (level->tuning.shotgun != 0)
        shotgun_serialize(&racer->shotgun, stream);
    if (level->tuning.wall_grip != 0)
        grip_serialize(&racer->grip, stream);
    if (level_seats(level) == 1)
        return;
    stream_count(stream, &racer->stage, level->geometry.checkpoint_count + 1);
    stream_bool(stream, &racer->tugged);
    stream_bool(stream, &racer->down);
    if (racer->down)
        stream_real(stream, &racer->down_y);
}
