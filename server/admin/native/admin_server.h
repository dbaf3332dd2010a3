/* The admin socket. Each connection carries one JSON request and its reply. */
#pragma once

#include "server/admin/command.h"

#include <uv.h>

typedef struct AdminServer AdminServer;

/* If the socket cannot be made, it logs why, and the game goes on without one. */
AdminServer *admin_server_create(uv_loop_t *loop, AdminTarget target, uint16_t port);
/* Starts the requests that have arrived, and answers those that have ended. Call it whenever the
 * loop has woken. */
void admin_server_update(AdminServer *admin);
/* Closes its connections, for which it runs the loop once more. Accepts NULL. */
void admin_server_destroy(AdminServer *admin);
