/* Makes a result of each run when it ends: of a heat's runs, and in a room that keeps attempts of
 * all. */
#pragma once

#include "server/room/room_state.h"

/* How many runs a player may have kept that were restarted before their finish. */
enum { RESTARTS_KEPT_AT_ONCE = 60, RESTARTS_KEPT_PER_MINUTE = 30 };

/* Keeps the member's run, unless that has been done. A run that nobody has touched is no attempt,
 * and nor is a server bot's, except in a heat. A finish, a lost connection and leaving each take
 * the place of `cause`. */
void attempt_end(Member *member, Ending cause);
/* The same for every member. A heat under way gets no places. */
void attempts_end_all(Room *room, Ending cause);
