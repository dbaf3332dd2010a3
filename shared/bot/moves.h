/* Move generation for the search: which inputs are worth trying, and which states
 * are as good as the same. A new ability is taught to the solver here. */
#pragma once

#include "shared/sim/race/race.h"

enum { MOVES_MAX = 64 };

typedef struct {
    Input inputs[MOVES_MAX];
    uint32_t count;
} Moves;

/* One seat's. Never a respawn. */
void moves_list(Moves *moves, const Race *race, int seat, const Level *level);

/* Equal for racers at the same stage, in the same square of side `size`. */
uint64_t moves_place_key(const Race *race, const Level *level, double size);
/* Equal for racers whose prospects are much the same. */
uint64_t moves_state_key(const Race *race, const Level *level);
