/* Chooses which hint to show a crane operator. */
#pragma once

#include "shared/course/hints.h"
#include "shared/sim/crane/crane.h"

/* One operator has both levers; of two, each has one. */
enum { TROLLEY_SEAT = 0 };

static inline int crane_hoist_seat(const Level *level)
{
    return level_seats(level) - 1;
}

static inline bool crane_has_coach(const Level *level)
{
    return kit_game(level->kit) == GAME_CRANE && level->tuning.crane.coach != 0;
}

/* Whether it is the hoist that a cue asks for, and not the trolley. */
static inline bool crane_cue_is_for_hoist(Cue cue)
{
    return cue != CUE_TRAVEL && cue != CUE_RETURN && cue != CUE_STEADY;
}

/* What the operator should do next, judged from this state alone. */
Cue crane_hint_for(const Crane *crane, const Level *level);
