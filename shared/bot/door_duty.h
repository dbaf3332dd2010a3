/* A partner bot's part in getting a team through a door that plates hold open. */
#pragma once

#include "shared/sim/race/race_state.h"

/* Whether a door near the pair, on their way to `goal`, needs the bot to stand somewhere: on a
 * plate, or beyond the door. If so, it sets `x`. */
bool door_duty_find(const Race *race, const Level *level, const Racer *bot, const Racer *leader,
                    Vec2 goal, double *x);
