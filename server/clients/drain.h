/* Draining: the server takes nobody new, lets the heats and runs under way end, and sends each
 * client to a sibling, which is another server on its store. */
#pragma once

#include "server/clients/server_state.h"

enum {
    /* Before anybody is moved: time to read why, and for siblings that drain too to say so. */
    DRAIN_NOTICE_TICKS = 3 * TICK_HZ,
    /* How long a run outside a heat is waited for. A heat has a limit of its own. */
    DRAIN_RUN_TICKS = 300 * TICK_HZ,
};

/* `why` is for the log. It does nothing to a server that is draining already. */
void drain_begin(Server *server, const char *why);
/* Sends away the clients that have nothing left to finish. Call it a few times a second. */
void drain_update(Server *server);
/* Sends a client that has joined, or asks to, to a sibling. With none, it is told to come back. */
void drain_send_away(Server *server, Client *client);
/* Whether everybody has gone, and every record is saved. */
bool drain_is_over(const Server *server);
