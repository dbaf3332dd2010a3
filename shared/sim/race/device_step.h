/* What devices do in a race. They change only between ticks, and at a respawn. */
#pragma once

#include "shared/sim/race/race_state.h"

/* A level as it is at one instant of one run: its geometry's overlay has the devices' shapes that
 * are there now. It points into itself, and borrows all else. */
typedef struct {
    Level level;
    const Shape *shapes[DEVICE_SHAPES_MAX + MOVING_SHAPES_MAX];
} PosedLevel;

/* Returns the level to query: `posed`'s, or `level` itself if that has no devices. `level` may be
 * the result of an earlier call. */
const Level *devices_pose(PosedLevel *posed, const DeviceStates *states, const Level *level);

/* Sets them afresh, for bodies that have just been placed. */
void devices_start(Race *race, const Level *level);

/* Where the bodies were when a tick began, so that none is too fast to be noticed. */
typedef struct {
    Vec2 places[BODY_IDS];
    uint32_t respawns;
} TickStart;

void devices_note_start(TickStart *start, const Race *race, const Level *level);
/* Once a tick, after the bodies have moved. */
void devices_step(Race *race, const Level *level, const TickStart *start);
