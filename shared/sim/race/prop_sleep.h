/* A prop at rest sleeps, and is not stepped, until something could disturb it. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Whether a substep that took a prop from `before` to `after` found it at rest. The top of a bounce
 * or the end of a swing is not rest: the velocity is changing there. */
bool prop_is_at_rest(const Prop *before, const Prop *after);

/* The props that the coming tick must move. No tie joins one of them to a sleeper. */
PropSet props_awake(const Race *race, const Level *level);
