/* How props move, and what they and the racer do to each other. */
#pragma once

#include "shared/sim/links.h"
#include "shared/sim/racer.h"

/* What one tick moves, and the solids round it. It points into itself and into the racer. */
typedef struct {
    PropIndex awake[PROPS_MAX];
    const Tie *ties[TIES_MAX]; /* of the props that are awake */
    int awake_count, tie_count;
    LinkBody bodies[PROPS_MAX]; /* by PropIndex, as is `nearby`; unset for sleepers */
    Nearby nearby[PROPS_MAX];
} PropSurvey;

/* Call it before a tick's substeps, and again if the props are started afresh. */
void props_survey(PropSurvey *survey, Racer *racer, const Level *level);

/* One substep, after the racer has made its own move among `nearby`. A rope that holds a prop acts
 * here, not in the tether. */
void props_advance(Racer *racer, const Level *level, const PropSurvey *survey,
                   const Nearby *nearby);

/* Sends a prop towards `target`, as a hand would: call it before each tick. It only sets the
 * velocity, so solids and ties still hold. */
void props_drag(Props *props, const Level *level, PropIndex prop, Vec2 target);
