#include "shared/bot/moves.h"

#include "shared/sim/race/hook.h"
#include "shared/sim/race/team_rope.h"
#include "shared/sim/random.h"
#include "shared/sim/ticks.h"

enum { AIM_DIRECTIONS = 12, SHOT_DIRECTIONS = 8 };

/* Hook targets nearer each other than this count as one. */
static const double target_spacing = 2;
static const double touch_gap = 0.1;
static const double waiting_reach = 6;

static void add(Moves *moves, Input input)
{
    if (moves->count < MOVES_MAX)
        moves->inputs[moves->count++] = input;
}

static void add_each_way(Moves *moves, Input input)
{
    input.move = AXIS_MAX;
    add(moves, input);
    input.move = -AXIS_MAX;
    add(moves, input);
}

static void add_swings(Moves *moves, const Racer *racer, const GrapplerTuning *tuning)
{
    add(moves, (Input){.buttons = BUTTON_GRAPPLE});
    add_each_way(moves, (Input){.buttons = BUTTON_GRAPPLE});
    if (racer->body.rope_length > tuning->min_rope)
        add_each_way(moves, (Input){.buttons = BUTTON_GRAPPLE, .reel = -AXIS_MAX});
    if (racer->body.rope_length < tuning->max_rope)
        add_each_way(moves, (Input){.buttons = BUTTON_GRAPPLE, .reel = AXIS_MAX});
}

static bool is_touching(const Race *race, const Racer *racer, const PropLayout *layout)
{
    for (PropIndex i = 0; i < layout->prop_count; i++)
        if (i != racer->rope.held && vec_distance(racer->body.pos, race->props.bodies[i].pos) <
                                         RACER_RADIUS + layout->props[i].radius + touch_gap)
            return true;
    return racer_is_grounded(racer) || racer->contacts.wall.x != 0;
}

/* Only a rope that holds a prop is worth leaving behind. */
static bool can_tie(const Race *race, const Racer *racer, const PropLayout *layout)
{
    return racer->rope.held != NO_BODY && race->props.tie_count < TIES_MAX &&
           !(racer->buttons & BUTTON_TIE) && is_touching(race, racer, layout);
}

static bool is_among(Vec2 point, const Vec2 *points, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (vec_distance(point, points[i]) < target_spacing)
            return true;
    return false;
}

/* A hook that takes any solid finds the floor in half of all directions, and gains nothing by it.
 */
static bool is_floor_beneath(Vec2 point, const Racer *racer, const Level *level)
{
    return level->tuning.hook_solids != 0 && point.y < racer->body.pos.y - RACER_RADIUS / 2;
}

/* The unaimed throw, then each aimed one that takes something else. */
static void add_throws(Moves *moves, const Race *race, int seat, const Level *level)
{
    Vec2 taken[AIM_DIRECTIONS + 1];
    uint32_t taken_count = 0;
    for (int i = 0; i <= AIM_DIRECTIONS; i++) {
        Input input = {.buttons = BUTTON_GRAPPLE};
        if (i > 0)
            input_aim_at(&input, (i - 1) * 360.0 / AIM_DIRECTIONS);
        const HookTarget target = hook_target(race, seat, input, level);
        if (target.found && !is_floor_beneath(target.point, &race->racers[seat], level) &&
            !is_among(target.point, taken, taken_count)) {
            taken[taken_count++] = target.point;
            add_each_way(moves, input);
        }
    }
}

/* Each shot steers the way that it pushes, and keeps hold of the rope. */
static void add_shots(Moves *moves, const Racer *racer)
{
    for (int i = 0; i < SHOT_DIRECTIONS; i++) {
        Input input = {.buttons = BUTTON_SHOOT | (racer->body.attached ? BUTTON_GRAPPLE : 0)};
        input_aim_at(&input, i * 360.0 / SHOT_DIRECTIONS);
        const double push = -input_aim_direction(input).x;
        input.move = axis_from(fabs(push) < 0.5 ? 0 : copysign(1, push));
        add(moves, input);
    }
}

static bool can_shoot(const Racer *racer, const Tuning *tuning)
{
    return tuning->shotgun != 0 && racer->shotgun.cooldown == 0;
}

/* Asks for more than touching, so that one move can both reach a wall and start up it. */
static bool can_climb(const Racer *racer, const Level *level)
{
    return level->tuning.wall_grip != 0 && racer->grip.fatigue < 1 &&
           (!geometry_is_clear(&level->geometry, 1 << ROLE_SOLID, racer->body.pos,
                               2 * RACER_RADIUS) ||
            moving_parts_near(&level->moving, racer->body.pos, 2 * RACER_RADIUS));
}

static bool can_jump(const Racer *racer, const Tuning *tuning)
{
    return !(racer->buttons & BUTTON_JUMP) && (racer_is_grounded(racer) || racer->grip.side != 0 ||
                                               racer->air_ticks < ticks_in(tuning->coyote_time));
}

/* Bracing or hanging, and working the team rope from there; or climbing that rope. */
static void add_teamwork(Moves *moves, const Racer *racer, const Level *level)
{
    const bool roped = team_rope_count(level) > 0;
    if (!racer->body.attached && !racer_is_grounded(racer)) {
        if (roped)
            add_each_way(moves, (Input){.reel = -AXIS_MAX});
        return;
    }
    const uint8_t hold = BUTTON_CLIMB | (racer->body.attached ? BUTTON_GRAPPLE : 0);
    add(moves, (Input){.buttons = hold});
    if (roped) {
        add(moves, (Input){.reel = -AXIS_MAX, .buttons = hold});
        add(moves, (Input){.reel = AXIS_MAX, .buttons = hold});
    }
}

void moves_list(Moves *moves, const Race *race, int seat, const Level *level)
{
    const Racer *racer = &race->racers[seat];
    moves->count = 0;
    add(moves, (Input){0});
    if (racer->down)
        return;
    if (level_seats(level) > 1)
        add_teamwork(moves, racer, level);
    add_each_way(moves, (Input){0});
    if (can_jump(racer, &level->tuning)) {
        add(moves, (Input){.buttons = BUTTON_JUMP});
        add_each_way(moves, (Input){.buttons = BUTTON_JUMP});
    }
    if (can_climb(racer, level))
        add_each_way(moves, (Input){.buttons = BUTTON_CLIMB});
    if (can_shoot(racer, &level->tuning))
        add_shots(moves, racer);
    if (racer->body.attached && can_tie(race, racer, &level->layout))
        add(moves, (Input){.buttons = BUTTON_GRAPPLE | BUTTON_TIE});
    if (racer->body.attached)
        add_swings(moves, racer, &level->tuning.grappler);
    else
        add_throws(moves, race, seat, level);
}

static uint64_t mix_real(uint64_t key, double value, double grain)
{
    return hash_mix(key, (uint64_t)(int64_t)floor(value / grain));
}

static uint64_t mix_vec(uint64_t key, Vec2 value, double grain)
{
    return mix_real(mix_real(key, value.x, grain), value.y, grain);
}

/* The state of a spring, a booster or a portal is only for show. */
static bool matters(const Device *device)
{
    return device->kind != DEVICE_SPRING && device->kind != DEVICE_BOOSTER &&
           device->kind != DEVICE_PORTAL;
}

/* Crumbles are left out, or each way of breaking them would count as somewhere new. */
static DeviceSet switched_devices(const Race *race, const DeviceList *devices)
{
    DeviceSet set = race->devices.active;
    for (int i = 0; i < devices->count; i++)
        if (!matters(&devices->items[i]) || devices->items[i].kind == DEVICE_CRUMBLE)
            set &= ~((DeviceSet)1 << i);
    return set;
}

static uint64_t mix_device(uint64_t key, const Race *race, int index, const Level *level)
{
    const Device *device = &level->devices.items[index];
    const uint16_t timer = race->devices.timers[index];
    if (device->kind != DEVICE_CRUMBLE)
        return matters(device) ? hash_mix(key, timer / (TICK_HZ / 2)) : key;
    const Bounds near = bounds_around(race->racers[0].body.pos, level->tuning.grappler.max_rope);
    if (!bounds_overlap(device->bounds, near))
        return key;
    return hash_mix(hash_mix(key, device_is_active(&race->devices, index)),
                    (timer + TICK_HZ / 4 - 1U) / (TICK_HZ / 4));
}

/* Beside a moving part, the same place is a new one at each half second of the part's cycle, so
 * that waiting for it costs nothing. Only the slowest counts, which keeps the places few. */
static uint64_t mix_phase(uint64_t key, const Race *race, const Level *level)
{
    const PartSet near = moving_parts_near(&level->moving, race->racers[0].body.pos, waiting_reach);
    double longest = 0, seconds = 0;
    for (int i = 0; i < level->moving.count; i++) {
        const MovingPart *part = &level->moving.items[i];
        if ((near >> i & 1) && moving_part_cycle(part) > longest) {
            longest = moving_part_cycle(part);
            seconds = race->clocks.ticks[part->clock] * TICK_SECONDS;
        }
    }
    return near ? mix_real(key, seconds - floor(seconds / longest) * longest, 0.5) : key;
}

uint64_t moves_place_key(const Race *race, const Level *level, double size)
{
    const DeviceSet switched = switched_devices(race, &level->devices);
    uint64_t key = hash_mix(switched >> 32, switched << 32 | race->progress.stage);
    for (int seat = 0; seat < level_seats(level); seat++)
        key = mix_vec(key, race->racers[seat].body.pos, size);
    return mix_phase(key, race, level);
}

/* Far props are left out, or racers that once nudged one differently would never count as alike. */
static uint64_t mix_props(uint64_t key, const Race *race, const Racer *racer, const Level *level)
{
    for (PropIndex i = 0; i < level->layout.prop_count; i++) {
        const Vec2 pos = race->props.bodies[i].pos;
        if (vec_distance(pos, racer->body.pos) < level->tuning.grappler.max_rope)
            key = mix_vec(key, pos, 2);
    }
    return hash_mix(key, race->props.tie_count);
}

static uint64_t mix_abilities(uint64_t key, const Racer *racer)
{
    key = hash_mix(key, (racer->shotgun.cooldown + TICK_HZ / 2 - 1U) / (TICK_HZ / 2));
    key = hash_mix(key, racer->shotgun.dash_left > 0);
    return mix_real(key, racer->grip.fatigue, 0.25);
}

uint64_t moves_state_key(const Race *race, const Level *level)
{
    uint64_t key = moves_place_key(race, level, 0.6);
    for (const Racer *racer = race->racers; racer < race->racers + level_seats(level); racer++) {
        const Grappler *body = &racer->body;
        key = mix_vec(key, body->vel, 2);
        if (body->attached)
            key = mix_real(mix_vec(key, body->anchor, 1), body->rope_length, 1);
        key = mix_props(mix_abilities(key, racer), race, racer, level);
        if (racer_holds_on(racer, level))
            key = hash_mix(key, BUTTON_CLIMB);
    }
    for (int i = 0; i < level->devices.count; i++)
        key = mix_device(key, race, i, level);
    for (int i = 0; i < team_rope_count(level); i++)
        key = mix_real(key, race->team_ropes[i].length, 0.5);
    return key;
}
