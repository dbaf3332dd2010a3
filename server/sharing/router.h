/* One conversation with the home router, in either of its protocols. Every call waits for the
 * network, so only a job may make it. */
#pragma once

#include "protocol/transport/address.h"

typedef enum { PORT_GAME, PORT_WEB, PORT_COUNT } PortKind; /* UDP and TCP */

typedef struct {
    PortKind kind;
    Address listener; /* port 0: nothing to map */
    uint16_t outside; /* the router's port; 0: not mapped */
    uint32_t lease;   /* the seconds that were granted; 0: for ever */
    Error refusal;    /* why it is not mapped */
} PortMapping;

enum { ROUTER_URL_SIZE = 512, ROUTER_SERVICE_SIZE = 128 };

typedef struct RouterProtocol RouterProtocol;

typedef struct {
    const RouterProtocol *protocol; /* NULL: none was found */
    Address local;                  /* this machine, as the router sees it */
    Address outside;                /* 0.0.0.0 if the router names none */
    char control_url[ROUTER_URL_SIZE], service[ROUTER_SERVICE_SIZE]; /* UPnP's */
} Router;

struct RouterProtocol {
    const char *name;
    /* Sets `local`, and whatever the other calls need. */
    bool (*find)(Router *router);
    /* Sets `outside`. Fails if the router no longer answers. */
    bool (*read_address)(Router *router);
    /* Makes or renews the mapping, at the same outside port if that is free. */
    bool (*map)(const Router *router, PortMapping *mapping, uint32_t lease, Error *error);
    void (*unmap)(const Router *router, const PortMapping *mapping);
};

static inline const char *port_protocol_name(PortKind kind)
{
    return kind == PORT_GAME ? "UDP" : "TCP";
}
