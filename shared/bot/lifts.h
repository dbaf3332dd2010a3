/* Where a racer can gain height, for a distance field that should lead it to springs and
 * updraughts.
 */
#pragma once

#include "shared/sim/level.h"

/* Whether it has any device that carries a racer upward. */
bool level_has_lifts(const Level *level);

/* Whether a jump, a hook or such a device is likely to take a racer up through `pos`. */
bool can_rise_at(const Level *level, Vec2 pos);
