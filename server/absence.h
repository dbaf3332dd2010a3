/* Keeps the places of those whose connections have timed out, and gives them back. */
#pragma once

#include "server/server.h"

/* Moves a joined client to an entry that is no peer's, for AWAY_SECONDS. */
void absence_begin(Server *server, Client *client);

/* Gives `client` the place that the join's key and token hold, if there is one. The connection
 * that had it is dropped. */
bool absence_end(Server *server, Client *client, const Join *join);
