/* One request to a server on this machine, through its admin socket. Ignore SIGPIPE first. */
#pragma once

#include "protocol/admin_socket.h"

#include <jansson.h>

typedef struct AdminCall AdminCall;

/* Takes `request` over. A `port` of 0 means the only server on the folder `data`. It never waits.
 */
AdminCall *admin_call_create(const char *data, uint16_t port, json_t *request);
/* Accepts NULL. */
void admin_call_destroy(AdminCall *call);

/* True once it has ended, well or not. It never waits. */
bool admin_call_poll(AdminCall *call);
/* Of a call that has ended: the result, which lives as long as the call, or NULL and why. */
json_t *admin_call_result(const AdminCall *call, Error *error);
