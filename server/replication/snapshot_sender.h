/* Sends each client its snapshots, and with them the room's other news. Names and results go only
 * to clients who can see their owner, so that traffic does not grow as the square of the room. */
#pragma once

#include "server/replication/client_view.h"

/* Slots take their turns in batches: a large room spreads its sending over the ticks, and a small
 * one does it all while the code is in the cache. */
enum { SNAPSHOT_BATCH = 64 };

/* Once a tick. Each client's turn comes every SNAPSHOT_EVERY ticks. */
void snapshot_sender_update(RoomAudience *audience);
