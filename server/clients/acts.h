/* The log of acts: what hosts, staff and votes have done on the store's servers lately. */
#pragma once

#include "server/clients/server_state.h"

/* `key` is that of whoever did it; NULL if they have none. */
void acts_add(Server *server, const char *by, const PublicKey *key, const char *act);
/* A new array of the latest, the newest first. */
json_t *acts_json(const Server *server, size_t limit);
