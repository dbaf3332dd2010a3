/* Sends a client its course's leaderboards, the outcomes of its finishes, and its best's replay. */
#pragma once

#include "server/replication/client_view.h"

/* Asks the records for DOWNLOAD_BEST on the room's course. */
void leaderboard_fetch_best(ClientView *view);
/* Passes on an outcome that is for this client. It may take the replay over. */
void leaderboard_deliver(ClientView *view, RecordOutcome *outcome);

/* Sends the outcomes of finishes, and the boards if they have changed: at most once a second,
 * unless the player has just finished. */
void leaderboard_send(ClientView *view);
/* After a reconnection. */
void leaderboard_repeat(ClientView *view);
