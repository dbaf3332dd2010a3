/* What the steppers of each kind of device share. device_step.c calls them. */
#pragma once

#include "shared/sim/race/race_state.h"

/* A body rests on what it is this near to. */
#define RESTING_GAP 0.05

/* A racer or a prop, at the end of a tick. */
typedef struct {
    Vec2 pos;
    double radius, mass;
    BodyId id;
    Vec2 from; /* where it began the tick, or was put during it */
} Body;

/* What the devices see in one tick. */
typedef struct {
    Race *race;
    const Level *level;                 /* posed as it was during the tick */
    Body bodies[SEATS_MAX + PROPS_MAX]; /* the racers come first, by seat */
    int body_count;
    ChannelSet pressed; /* by switches, and by the plates that have had their turn */
} Surroundings;

/* One device's state, while it is stepped. */
typedef struct {
    bool active;
    uint16_t timer;
} DeviceState;

typedef DeviceState DeviceStepper(const Device *device, DeviceState state, Surroundings *around);

/* NULL for a prop. */
static inline Racer *body_racer(const Body *body, Race *race)
{
    return body->id < NO_BODY ? NULL : &race->racers[body->id - FIRST_RACER_BODY];
}

/* A prop wakes up. */
Vec2 *body_velocity(const Body *body, Race *race);
/* Whether it touched the device anywhere on its way. */
bool body_has_met(const Body *body, const Device *device);
/* Whether a body is in the place of a device that is not there now. */
bool device_is_obstructed(const Device *device, const Surroundings *around);
/* The state of a spring, a booster or a portal, which may have been `used` in this tick. */
DeviceState device_flash(DeviceState state, bool used);
