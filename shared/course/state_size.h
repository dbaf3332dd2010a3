/* The size of a run's saved state, which a server must be able to send. */
#pragma once

#include "shared/base/error.h"
#include "shared/sim/level.h"

/* For one racer, and for a team. protocol/codec/limits.h carries at least these. */
enum { SOLO_STATE_BYTES_MAX = 1072, TEAM_STATE_BYTES_MAX = 8 * SOLO_STATE_BYTES_MAX };

/* Fails if a run of the race could have a larger one. */
bool state_size_check(const Level *level, Error *error);
