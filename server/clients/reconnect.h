/* Reconnection: gives a returning client the place in a room that it still holds. */
#pragma once

#include "server/clients/server_state.h"

/* If the Join's key and token are those of a client in a room, hands that client the connection of
 * `newcomer`, which becomes free, and returns true. */
bool reconnect_resume(Server *server, Client *newcomer, const Join *join);

/* The longest that reconnect_reclaim goes on returning false. */
enum { RECLAIM_TICKS = 2 * TICK_HZ };

/* A program that was killed and started again has its key, but no token. This drops the silent
 * clients that hold a place under the key and name of the newcomer's Join. It returns
 * false while one of them may yet prove to be alive, as a second window would: ask again later. */
bool reconnect_reclaim(Server *server, Client *newcomer);
/* Once it has joined: gives it the seat in a team that reconnect_reclaim freed, if any. */
void reconnect_retake_seat(Client *client);
