/* Keeps the places of those whose connections have timed out, and gives them back. */
#pragma once

#include "server/server.h"

/* Moves a joined client to an entry that is no peer's, for AWAY_SECONDS. */
void reconnect_hold_place(Server *server, Client *client);

/* Gives `client` the place that the join's key and token hold, if there is one. The connection
 * that had it is dropped. */
bool reconnect_resume(Server *server, Client *client, const Join *join);

/* How long reconnect_reclaim can go without an answer. */
enum { RECLAIM_TICKS = 2 * TICK_HZ };

/* A program that was killed and started again has its key, but no token. This dismisses the dead
 * clients that hold a place under the key and name of a join that came at tick `since`. Returns
 * false while one of them may yet prove to be alive, as a second window is: ask again later. */
bool reconnect_reclaim(Server *server, const Join *join, uint32_t since);
