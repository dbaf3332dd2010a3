#include "shared/sim/race/device_step.h"

#include "shared/sim/race/portal.h"
#include "shared/sim/race/prop_motion.h"
#include "shared/sim/race/rope_wrap.h"
#include "shared/sim/race/team_rope.h"
#include "shared/sim/race/touch_devices.h"

/* Parameters are rounded to the level's grid, and masses are not. */
static const double weight_tolerance = 1e-4;

static void add_body(Surroundings *around, BodyId id, double radius, double mass,
                     const TickStart *start)
{
    const Vec2 pos = race_body_pos(around->race, id);
    const bool travelled = start && start->respawns == around->race->respawns;
    around->bodies[around->body_count++] =
        (Body){pos, radius, mass, id, travelled ? start->places[id] : pos};
}

static void look_around(Surroundings *around, Race *race, const Level *level,
                        const TickStart *start)
{
    around->race = race;
    around->level = level;
    around->pressed = switched_channels(&race->devices, &level->devices);
    around->body_count = 0;
    for (int seat = 0; seat < level_seats(level); seat++)
        add_body(around, (BodyId)(FIRST_RACER_BODY + seat), RACER_RADIUS, 1, start);
    for (PropIndex i = 0; i < level->layout.prop_count; i++) {
        const PropDef *plan = &level->layout.props[i];
        add_body(around, i, plan->radius, prop_mass(plan->kind, &level->tuning.props), start);
    }
}

static bool stands_on(const Body *upper, const Body *lower)
{
    const Vec2 offset = vec_sub(upper->pos, lower->pos);
    const double distance = vec_length(offset);
    return distance < upper->radius + lower->radius + RESTING_GAP &&
           offset.y > GROUND_SLOPE * distance;
}

/* The mass of the bodies that touch the plate, and of those that are piled on them. */
static double load_on(const Device *plate, const Surroundings *around)
{
    const Body *pile[SEATS_MAX + PROPS_MAX];
    bool piled[SEATS_MAX + PROPS_MAX];
    int count = 0;
    for (int i = 0; i < around->body_count; i++) {
        const Body *body = &around->bodies[i];
        piled[i] = device_touches(plate, body->pos, body->radius + RESTING_GAP);
        if (piled[i])
            pile[count++] = body;
    }
    double load = 0;
    for (int lower = 0; lower < count; lower++) {
        load += pile[lower]->mass;
        for (int i = 0; i < around->body_count; i++)
            if (!piled[i] && stands_on(&around->bodies[i], pile[lower])) {
                piled[i] = true;
                pile[count++] = &around->bodies[i];
            }
    }
    return load;
}

static DeviceState step_plate(const Device *plate, DeviceState state, Surroundings *around)
{
    const double load = load_on(plate, around);
    state.active = load > 0 && load >= plate->parameters[PARAMETER_WEIGHT] - weight_tolerance;
    around->pressed |= (ChannelSet)state.active << plate->channel;
    return state;
}

static DeviceState step_door(const Device *door, DeviceState state, Surroundings *around)
{
    const bool pressed = around->pressed >> door->channel & 1;
    const bool held = pressed || state.timer > 0;
    if (pressed)
        state.timer = device_hold_ticks(door);
    else if (held)
        state.timer--;
    const bool wants_shut = held == (door->parameters[PARAMETER_INVERTED] != 0);
    state.active = wants_shut && (state.active || !device_is_obstructed(door, around));
    return state;
}

/* Wind and zones have no state, and portals have had their turn. */
static DeviceStepper *const steppers[DEVICE_KIND_COUNT] = {
    [DEVICE_PLATE] = step_plate,      [DEVICE_DOOR] = step_door,
    [DEVICE_CRUMBLE] = crumble_step,  [DEVICE_SPRING] = launcher_step,
    [DEVICE_BOOSTER] = launcher_step, [DEVICE_SWITCH] = switch_step,
};

const Level *devices_pose(PosedLevel *posed, const DeviceStates *states, const Level *level)
{
    if (level->devices.count == 0)
        return level;
    if (level != &posed->level)
        posed->level = *level;
    uint32_t count = 0;
    for (int i = 0; i < level->devices.count; i++) {
        const Device *device = &level->devices.items[i];
        if (device_kinds[device->kind].tangible && device_is_active(states, i))
            for (uint32_t shape = 0; shape < device->geometry.shape_count; shape++)
                posed->shapes[count++] = &device->geometry.shapes[shape];
    }
    posed->level.geometry.overlay = posed->shapes;
    posed->level.geometry.overlay_count = count;
    return &posed->level;
}

/* Props that lay against what has gone wake up, and ropes that bent round it come away. */
static void let_go_of_the_gone(Race *race, const Level *level, DeviceSet gone)
{
    PosedLevel posed;
    const Geometry *geometry = &devices_pose(&posed, &race->devices, level)->geometry;
    race->props.resting = 0;
    for (int i = 0; i < level->devices.count; i++)
        if ((gone >> i & 1) && level->devices.items[i].kind == DEVICE_CRUMBLE)
            crumble_drop_ropes(&level->devices.items[i], race, level, geometry);
    for (int seat = 0; seat < level_seats(level); seat++)
        rope_wrap_revise(&race->racers[seat], geometry);
    for (int i = 0; i < team_rope_count(level); i++) {
        TeamRope *rope = &race->team_ropes[i];
        wraps_revise(rope->wraps, &rope->wrap_count, race->racers[i].body.pos,
                     race->racers[i + 1].body.pos, geometry);
    }
}

void devices_start(Race *race, const Level *level)
{
    race->devices = touch_devices_start(&race->devices, race, level);
    devices_step(race, level, NULL);
}

void devices_note_start(TickStart *start, const Race *race, const Level *level)
{
    if (level->devices.count == 0)
        return;
    start->respawns = race->respawns;
    for (PropIndex i = 0; i < level->layout.prop_count; i++)
        start->places[i] = race->props.bodies[i].pos;
    for (int seat = 0; seat < level_seats(level); seat++)
        start->places[FIRST_RACER_BODY + seat] = race->racers[seat].body.pos;
}

void devices_step(Race *race, const Level *level, const TickStart *start)
{
    if (level->devices.count == 0)
        return;
    Surroundings around;
    look_around(&around, race, level, start);
    portals_step(&around);
    DeviceStates *states = &race->devices;
    DeviceSet active = 0;
    DeviceSet gone = 0;
    for (int i = 0; i < level->devices.count; i++) {
        const Device *device = &level->devices.items[i];
        const DeviceState before = {device_is_active(states, i), states->timers[i]};
        const DeviceState after =
            steppers[device->kind] ? steppers[device->kind](device, before, &around) : before;
        active |= (DeviceSet)after.active << i;
        states->timers[i] = after.timer;
        if (device_kinds[device->kind].tangible && before.active && !after.active)
            gone |= (DeviceSet)1 << i;
    }
    states->active = active;
    if (gone)
        let_go_of_the_gone(race, level, gone);
}
