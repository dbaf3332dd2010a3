#include "shared/sim/race/device_step.h"

#include "shared/sim/race/prop_motion.h"
#include "shared/sim/race/rope_wrap.h"
#include "shared/sim/race/team_rope.h"

/* A body rests on what it is this near to. */
static const double resting_gap = 0.05;
/* A body that only leans on a door's place does not keep it open. */
static const double leaning_depth = 0.01;
/* Parameters are rounded to the level's grid, and masses are not. */
static const double weight_tolerance = 1e-4;

typedef struct {
    Vec2 pos;
    double radius, mass;
} Body;

/* What the devices see in one tick. */
typedef struct {
    Body bodies[SEATS_MAX + PROPS_MAX];
    int body_count;
    ChannelSet pressed; /* by the devices that have had their turn */
} Surroundings;

static void gather_bodies(Surroundings *around, const Race *race, const Level *level)
{
    around->body_count = 0;
    for (int seat = 0; seat < level_seats(level); seat++)
        around->bodies[around->body_count++] = (Body){race->racers[seat].body.pos, RACER_RADIUS, 1};
    for (int i = 0; i < level->layout.prop_count; i++) {
        const PropDef *plan = &level->layout.props[i];
        around->bodies[around->body_count++] = (Body){race->props.bodies[i].pos, plan->radius,
                                                      prop_mass(plan->kind, &level->tuning.props)};
    }
}

static bool stands_on(const Body *upper, const Body *lower)
{
    const Vec2 offset = vec_sub(upper->pos, lower->pos);
    const double distance = vec_length(offset);
    return distance < upper->radius + lower->radius + resting_gap &&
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
        piled[i] = device_touches(plate, body->pos, body->radius + resting_gap);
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

/* One device's state, while it is stepped. */
typedef struct {
    bool active;
    uint16_t timer;
} DeviceState;

static DeviceState step_plate(const Device *plate, DeviceState state, Surroundings *around)
{
    const double load = load_on(plate, around);
    state.active = load > 0 && load >= plate->parameters[PARAMETER_WEIGHT] - weight_tolerance;
    around->pressed |= (ChannelSet)state.active << plate->channel;
    return state;
}

static bool is_obstructed(const Device *door, const Surroundings *around)
{
    for (int i = 0; i < around->body_count; i++)
        if (device_touches(door, around->bodies[i].pos, around->bodies[i].radius - leaning_depth))
            return true;
    return false;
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
    state.active = wants_shut && (state.active || !is_obstructed(door, around));
    return state;
}

typedef DeviceState DeviceStepper(const Device *device, DeviceState state, Surroundings *around);

static DeviceStepper *const steppers[DEVICE_KIND_COUNT] = {
    [DEVICE_PLATE] = step_plate,
    [DEVICE_DOOR] = step_door,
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
static void let_go_of_the_gone(Race *race, const Level *level)
{
    PosedLevel posed;
    const Geometry *geometry = &devices_pose(&posed, &race->devices, level)->geometry;
    race->props.resting = 0;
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
    race->devices = (DeviceStates){0};
    devices_step(race, level);
}

void devices_step(Race *race, const Level *level)
{
    if (level->devices.count == 0)
        return;
    Surroundings around;
    around.pressed = 0;
    gather_bodies(&around, race, level);
    DeviceStates *states = &race->devices;
    DeviceSet active = 0;
    bool any_gone = false;
    for (int i = 0; i < level->devices.count; i++) {
        const Device *device = &level->devices.items[i];
        const DeviceState before = {device_is_active(states, i), states->timers[i]};
        const DeviceState after =
            steppers[device->kind] ? steppers[device->kind](device, before, &around) : before;
        active |= (DeviceSet)after.active << i;
        states->timers[i] = after.timer;
        any_gone |= device_kinds[device->kind].tangible && before.active && !after.active;
    }
    states->active = active;
    if (any_gone)
        let_go_of_the_gone(race, level);
}
