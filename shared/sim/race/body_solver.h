/* Makes the racers and the props act on each other: by contact, by hooks, by ties and by a team's
 * ropes. */
#pragma once

#include "shared/sim/race/prop_motion.h"

/* One substep, after each racer has made its own move. It moves the props too. A rope that holds a
 * prop or a partner acts here, not in rope_physics.c. */
void body_solver_run(Race *race, const Level *level, const AwakeProps *awake_props,
                     const Substep *substep);
