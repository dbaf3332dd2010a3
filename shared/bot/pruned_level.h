/* A level without the props that are out of a racer's reach. Props are most of the cost of a step,
 * so moves are tried here, and only the chosen ones are made in the real level. */
#pragma once

#include "shared/sim/game.h"

/* For a move of `seconds`. Renumbers the props of `race` to suit the level that it returns, which
 * borrows the geometry of `level`. */
Level pruned_level(Race *race, const Level *level, double seconds);
