/* The bans in the store, which hold on each of its servers, and the enforcing of all bans. */
#pragma once

#include "server/clients/server_state.h"

/* These take effect here at once. */
void shared_bans_put(Server *server, const Ban *ban);
void shared_bans_drop(Server *server, const char *target);
/* Takes up what other servers have changed. It costs nothing if they have not. */
void shared_bans_update(Server *server);

/* Disconnects the client if its key, its parent's key or its address is banned, and returns whether
 * it did. A key with a role gets past the ban of an address, which it may share with the culprit.
 */
bool client_check_ban(Server *server, Client *client, PublicKey key);
