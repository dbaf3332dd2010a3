/* Wind and zones, which have no state. They act for a whole tick on the bodies whose centres begin
 * it inside them. */
#pragma once

#include "shared/sim/race/race_state.h"

/* What they do in one tick. It points into itself, and borrows from the level. */
typedef struct {
    const Level *levels[SEATS_MAX]; /* by seat: the level, with the tuning that holds there */
    uint32_t pushed;                /* bit n: the BodyId n has a push */
    Vec2 pushes[BODY_IDS];          /* accelerations */
    Level zoned[SEATS_MAX];
} AreaEffects;

/* Call it before a tick, and again after a respawn. */
void area_effects_find(AreaEffects *effects, Race *race, const Level *level);
/* Once a substep, if any body is pushed. */
void area_effects_push(const AreaEffects *effects, Race *race);

/* Gives `tuning` the settings of each zone at `pos`, and returns whether there was one. */
bool zones_tune(Tuning *tuning, const DeviceList *devices, Vec2 pos);
/* The acceleration of all the winds at `pos`. */
Vec2 winds_sum(const DeviceList *devices, Vec2 pos);
