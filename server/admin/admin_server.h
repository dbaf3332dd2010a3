/* The admin socket. A connection carries one request and its reply. */
#pragma once

#include "server/server.h"

#include <uv.h>

typedef struct AdminServer AdminServer;

/* If there can be no socket, it logs why: the game goes on without. */
AdminServer *admin_server_create(uv_loop_t *loop, Server *server);
/* Once the loop has closed its handles, and ended. */
void admin_server_destroy(AdminServer *admin);
