/* Staff: the keys that have a role, from the configuration or from the store. */
#pragma once

#include "server/clients/server_state.h"

/* The higher of the two. A bot does not have its person's role. */
StaffRole staff_role_of(const Server *server, PublicKey key);
StaffRole staff_configured_role(const Server *server, PublicKey key);
/* For every server of the store. STAFF_NONE takes it away. `name` is only to tell keys apart. */
void staff_give_role(Server *server, PublicKey key, const char *name, StaffRole role);
/* A new array, with an object for each role that is configured or stored. */
json_t *staff_json(const Server *server);
