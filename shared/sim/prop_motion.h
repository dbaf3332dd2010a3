/* How props move, and what they and the racer do to each other. */
#pragma once

#include "shared/sim/links.h"
#include "shared/sim/racer.h"

/* Each prop as a body, and the solids round it, for one tick. It points into itself and `props`. */
typedef struct {
    LinkBody bodies[PROPS_MAX];
    Nearby nearby[PROPS_MAX];
} PropSurvey;

void props_survey(PropSurvey *survey, Props *props, const Level *level);

/* One substep, after the racer has made its own move among `nearby`. A rope that holds a prop acts
 * here, not in the tether. */
void props_advance(Racer *racer, const Level *level, const PropSurvey *survey,
                   const Nearby *nearby);

/* Sends a prop towards `target`, as a hand would: call it before each tick. It only sets the
 * velocity, so solids and ties still hold. */
void props_drag(Props *props, const Level *level, PropIndex prop, Vec2 target);
