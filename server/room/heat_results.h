/* Collects a heat's runs as they end, and hands them to the records together, with their places. */
#pragma once

#include "server/room/room_state.h"

/* So many of a heat's best keep their replays. In a room that keeps attempts, all do. */
enum { HEAT_REPLAYS_MAX = 100 };

/* For an entrant whose run has ended. `stored` says that the store has it already, unplaced. */
void heat_results_add(Member *member, const StoredResult *result, bool stored);
/* At the podium, once the points have been awarded. A heat is stored only if a player has taken
 * part in its cup, so the server's bots alone never fill the disk. */
void heat_results_store(Room *room);
/* For a heat that will have no podium: stores its players' runs, without places. */
void heat_results_abandon(Room *room);
/* Whether a player's finish is waiting for the podium. */
bool heat_results_are_due(const Room *room);
/* Forgets what has been collected. */
void heat_results_clear(Room *room);
