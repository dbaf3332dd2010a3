/* The keys that may not chat: for flooding, on this server, or by a moderator's word, on all that
 * share its store. */
#pragma once

#include "server/clients/server_state.h"

/* It holds even if the key leaves and comes back. */
void mutes_put_here(Server *server, PublicKey key, double seconds);
/* It holds through restarts too. 0 ends both kinds of mute. */
void mutes_put_everywhere(Server *server, const Person *person, int64_t seconds, const char *by);
/* A new array of the second kind. */
json_t *mutes_json(const Server *server);
/* 0 if the key is not muted. */
double mutes_seconds_left(const Server *server, PublicKey key);
