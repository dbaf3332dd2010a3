/* A prop's own motion. body_solver.c makes props meet each other, the racers and the ropes. */
#pragma once

#include "shared/sim/race/constraints.h"
#include "shared/sim/race/race_state.h"

/* The props that move in this tick, and the solids near each. It points into itself and into the
 * race. */
typedef struct {
    PropIndex awake[PROPS_MAX];
    const Tie *ties[TIES_MAX];      /* of the props that are awake */
    Constraint tie_ropes[TIES_MAX]; /* one for each of `ties` */
    Post tie_posts[TIES_MAX];
    int awake_count, tie_count;
    ConstraintBody bodies[PROPS_MAX]; /* by PropIndex, as is `nearby`; unset for sleepers */
    ShapeCache nearby[PROPS_MAX];
} AwakeProps;

/* In racers. */
double prop_mass(PropKind kind, const PropTuning *tuning);

/* Call it before a tick's substeps, and again if the props are started afresh. */
void props_gather_awake(AwakeProps *awake_props, Race *race, const Level *level);

/* One substep of a prop's flight among the solids. */
void prop_fly(const ConstraintBody *body, PropKind kind, const Tuning *tuning);

/* Sends a prop towards `target`, as a hand would: call it before each tick. It only sets the
 * velocity, so solids and ties still hold. */
void props_drag(Props *props, const Level *level, PropIndex prop, Vec2 target);
