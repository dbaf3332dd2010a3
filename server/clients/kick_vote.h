/* The vote to kick: a room's players can send somebody away for a while, with no moderator there.
 * Each player has one vote, which lapses after a minute. */
#pragma once

#include "server/clients/server_state.h"

/* Counts the vote, tells the room, and kicks `target` if that makes a majority. */
bool kick_vote_cast(Server *server, Client *voter, Client *target, Error *error);
/* Whom the latest vote in the voter's room is against. NULL if all have lapsed. */
Client *kick_vote_latest(Server *server, const Client *voter);
