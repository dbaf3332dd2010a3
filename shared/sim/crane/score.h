/* What a touch adds to a crane's run: events, penalties and landings. */
#pragma once

#include "shared/sim/crane/crane_state.h"

/* Notes an event of the tick that is being stepped. */
void score_note(Crane *crane, CraneEvent event);
/* One contact has one penalty at most. Returns whether this was it. */
bool score_strike(Crane *crane);
/* Seats the carried box. Of `landing`, the caller gives the offset and the two speeds. */
void score_seat(Crane *crane, Landing landing, const Level *level);
/* Whether a touch is slow enough to latch, or to set a box down for free. */
bool score_is_gentle(const Landing *landing, const CraneTuning *tuning);
