/* Sharing a running server: asks the router if the settings say so, and keeps the invitation up to
 * date. The log has each change in what the router does. */
#pragma once

#include "server/sharing/invitation.h"

#include <jansson.h>

typedef struct Sharing Sharing;

/* `listeners` are the addresses that were bound. The web's port is 0 if the pages are off. */
Sharing *sharing_create(uv_loop_t *uv, const ServerSettings *settings,
                        const Address listeners[PORT_COUNT]);
/* As port_mapper_destroy. */
void sharing_destroy(Sharing *sharing);

/* Call it whenever the loop wakes. It never waits. */
void sharing_update(Sharing *sharing);

/* These two live as long as `sharing`, and change in place. */
const Invitation *sharing_invitation(const Sharing *sharing);
/* The invitation, as members for the admin's status. */
json_t *sharing_status(const Sharing *sharing);
