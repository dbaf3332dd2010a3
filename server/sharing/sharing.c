#include "server/sharing/sharing.h"

#include "server/sharing/network.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

struct Sharing {
    InvitationFacts facts;
    PortMapper *mapper; /* NULL unless the router is asked */
    Invitation invitation;
    json_t *status;
};

static void add_text(json_t *object, const char *name, const char *text)
{
    if (text[0])
        json_object_set_new(object, name, json_string(text));
}

static void refresh(Sharing *sharing)
{
    NetworkInterface first = {.address = address_loopback(0)};
    if (sharing->facts.web.port != 0)
        network_interfaces(&first, 1);
    sharing->facts.machine = first.address;
    const Invitation next = invitation_from(&sharing->facts);
    if (strcmp(next.router, sharing->invitation.router) != 0)
        log_line("%srouter: %s", next.trouble ? "warning: " : "", next.router);
    sharing->invitation = next;
    json_object_clear(sharing->status);
    add_text(sharing->status, "link", next.link);
    add_text(sharing->status, "link_note", next.reach);
    add_text(sharing->status, "public_address", next.address);
    add_text(sharing->status, "router", next.router);
}

static bool can_be_mapped(Address listener)
{
    const NetworkKind kind = network_kind(listener);
    return listener.port != 0 && kind != NETWORK_LOOPBACK &&
           (kind == NETWORK_ANY || address_is_ipv4(listener));
}

static PortMapper *ask_router(uv_loop_t *uv, const Address listeners[PORT_COUNT], uint32_t lease)
{
    Address wanted[PORT_COUNT] = {0};
    for (PortKind kind = 0; kind < PORT_COUNT; kind++)
        if (can_be_mapped(listeners[kind]))
            wanted[kind] = listeners[kind];
    if (wanted[PORT_GAME].port != 0 || wanted[PORT_WEB].port != 0)
        return port_mapper_create(uv, wanted, lease);
    log_line("warning: the router is not asked, since it could reach no port at the bound address");
    return NULL;
}

Sharing *sharing_create(uv_loop_t *uv, const ServerSettings *settings,
                        const Address listeners[PORT_COUNT])
{
    Sharing *sharing = allocate(1, sizeof *sharing);
    sharing->mapper = settings->upnp ? ask_router(uv, listeners, settings->upnp_lease) : NULL;
    sharing->facts =
        (InvitationFacts){settings->public_url, listeners[PORT_WEB],
                          .map = sharing->mapper ? port_mapper_map(sharing->mapper) : NULL};
    sharing->status = json_object();
    refresh(sharing);
    return sharing;
}

void sharing_destroy(Sharing *sharing)
{
    port_mapper_destroy(sharing->mapper);
    json_decref(sharing->status);
    free(sharing);
}

void sharing_update(Sharing *sharing)
{
    if (sharing->mapper && port_mapper_update(sharing->mapper))
        refresh(sharing);
}

const Invitation *sharing_invitation(const Sharing *sharing)
{
    return &sharing->invitation;
}

json_t *sharing_status(const Sharing *sharing)
{
    return sharing->status;
}
