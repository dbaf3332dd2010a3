/* The admin socket's client: one request to a server on this machine. The program must ignore
 * SIGPIPE. */
#pragma once

#include "shared/platform/admin_socket.h"

#include <jansson.h>

typedef struct AdminClient AdminClient;

/* Takes `request` over. A `port` of 0 means the only server on the folder `data`. It never waits.
 */
AdminClient *admin_client_create(const char *data, uint16_t port, json_t *request);
/* Accepts NULL. */
void admin_client_destroy(AdminClient *client);

/* True once it has succeeded or failed. It never waits. */
bool admin_client_poll(AdminClient *client);
/* Once it has ended: the result, which lives as long as the client, or NULL and the error. */
json_t *admin_client_result(const AdminClient *client, Error *error);
