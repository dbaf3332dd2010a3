/* One request to a server on this machine, through its admin socket. Ignore SIGPIPE first. */
#pragma once

#include "shared/platform/admin_socket.h"

#include <jansson.h>

typedef struct AdminClient AdminClient;

/* Takes `request` over. A `port` of 0 means the only server on the folder `data`. It never waits.
 */
AdminClient *admin_client_create(const char *data, uint16_t port, json_t *request);
/* Accepts NULL. */
void admin_client_destroy(AdminClient *call);

/* True once it has ended, well or not. It never waits. */
bool admin_client_poll(AdminClient *call);
/* Of a call that has ended: the result, which lives as long as the call, or NULL and why. */
json_t *admin_client_result(const AdminClient *call, Error *error);
