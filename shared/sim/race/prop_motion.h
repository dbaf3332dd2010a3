/* Prop physics: their motion, and their collisions with each other and the racer. */
#pragma once

#include "shared/sim/race/constraints.h"
#include "shared/sim/race/racer_state.h"

/* The props that move in this tick, and the solids near each. It points into itself and into the
 * racer. */
typedef struct {
    PropIndex awake[PROPS_MAX];
    const Tie *ties[TIES_MAX]; /* of the props that are awake */
    int awake_count, tie_count;
    ConstraintBody bodies[PROPS_MAX]; /* by PropIndex, as is `nearby`; unset for sleepers */
    ShapeCache nearby[PROPS_MAX];
} AwakeProps;

/* Call it before a tick's substeps, and again if the props are started afresh. */
void props_gather_awake(AwakeProps *awake_props, Racer *racer, const Level *level);

/* One substep, after the racer has made its own move among `nearby`. A rope that holds a prop acts
 * here, not in rope_physics.c. */
void props_advance(Racer *racer, const Level *level, const AwakeProps *awake_props,
                   const ShapeCache *nearby);

/* Sends a prop towards `target`, as a hand would: call it before each tick. It only sets the
 * velocity, so solids and ties still hold. */
void props_drag(Props *props, const Level *level, PropIndex prop, Vec2 target);
