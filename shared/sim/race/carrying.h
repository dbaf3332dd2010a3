/* What moving parts do in a race: they push and carry bodies, tow hooks, and crush. In each substep
 * they move first. circle_mover.c then meets their shapes at their own velocity. */
#pragma once

#include "shared/sim/race/device_step.h"

/* The shapes of some of a level's moving parts, as they are at one instant. */
typedef struct {
    PartMove moves[MOVING_PARTS_MAX];
    Shape shapes[MOVING_SHAPES_MAX];
    Corner corners[MOVING_CORNERS_MAX];
    int count;
} PosedParts;

/* The parts that a racer or a prop can meet in the coming tick. */
PartSet carrying_parts_in_play(const Race *race, const Level *level);

/* Adds the parts in `set` to the overlay of `level`, which devices_pose gave for `posed`, in place
 * of any that it had. Their bounds hold for the whole tick. Returns the level to query. */
const Level *carrying_pose(PosedParts *parts, PosedLevel *posed, const Race *race,
                           const Level *level, PartSet set);
/* Moves them on to the end of the tick's substep `count`, from 1. */
void carrying_advance(PosedParts *parts, const Race *race, const Level *level, uint32_t count);

/* Before racer_move_towed: takes along a hook that is in a moving part, and notes its velocity. */
void carrying_tow(Race *race, int seat, const Level *level, uint32_t count, Substep *substep);
/* Once the bodies have moved. A rope that a moving part has drawn past its length pays out, and at
 * its end the hook comes away. */
void carrying_slip(Racer *racer, const Tuning *tuning, const ShapeCache *nearby);
/* Whether a racer at `pos` is squeezed by a moving part, with no way out. */
bool carrying_crushes(Vec2 pos, const ShapeCache *nearby);

/* Whether one of the run's clocks runs in the coming tick. */
bool carrying_clock_runs(const Race *race, const Level *level, int clock);
/* Once a tick, before the devices change. */
void carrying_step_clocks(Race *race, const Level *level);
/* At a respawn, the parts that a channel works go back to their start. The others go on. */
void carrying_respawn(Race *race);
/* For drawing: moves the clocks and the hooks `share` of the way to `next`. */
void carrying_blend(Race *race, const Race *next, double share, const Level *level);
/* A level without moving parts adds no bytes. */
void carrying_serialize(Race *race, const Level *level, StateStream *stream);
