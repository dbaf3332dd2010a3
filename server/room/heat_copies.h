/* What the check for copies means for a heat: the podium waits for its verdicts, and a run that it
 * holds comes last and scores nothing. */
#pragma once

#include "server/room/room_state.h"

/* A store that is away keeps a podium waiting for no longer than this. */
enum { COPY_CHECK_TICKS = 3 * TICK_HZ };

/* For each player of a finish that has gone to the records, to be checked. */
void heat_copies_expect(Member *member);
/* Takes any outcome from the records, and ignores those that this room's heat is not expecting. */
void heat_copies_note_outcome(Room *room, const RecordOutcome *outcome);
/* Whether the podium should wait for a verdict. */
bool heat_copies_are_pending(const Room *room);
