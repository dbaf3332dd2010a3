/* What tournaments need from beyond one room: the date, the place of each cup in the store, and
 * moving qualifiers on. */
#pragma once

#include "server/clients/server_state.h"

/* When the server starts, and once a tick after the rooms'. */
void tournaments_update(Server *server);
