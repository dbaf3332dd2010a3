/* Who may play in a room, and who may watch it. */
#pragma once

#include "server/clients/server_state.h"

/* Whether everybody whom the server admits may watch the room. The server's own password is a
 * separate matter. */
bool room_access_anybody_may_watch(const Server *server, const Room *room);
