/* Keeps ports mapped on the home router: it asks by UPnP and then by NAT-PMP, renews what it was
 * given, and tries again after a failure. Jobs do the asking, so the loop never waits. */
#pragma once

#include "server/sharing/router.h"

#include <uv.h>

typedef struct {
    bool answered; /* false until the first attempt has ended */
    Router router;
    PortMapping mappings[PORT_COUNT];
} PortMap;

typedef struct PortMapper PortMapper;

/* A listener whose port is 0 is left out. */
PortMapper *port_mapper_create(uv_loop_t *uv, const Address listeners[PORT_COUNT],
                               uint32_t lease_seconds);
/* Removes the mappings, and waits at most 3 s for that. The loop must run once more, to free it.
 * Accepts NULL. */
void port_mapper_destroy(PortMapper *mapper);

/* Call it whenever a job has woken the loop. True if an attempt has just ended. */
bool port_mapper_update(PortMapper *mapper);
const PortMap *port_mapper_map(const PortMapper *mapper);
