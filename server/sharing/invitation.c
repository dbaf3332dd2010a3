#include "server/sharing/invitation.h"

#include "server/sharing/network.h"
#include "shared/base/text.h"

/* Where the internet reaches that listener through the router. Port 0: nowhere. */
static Address outside_of(const PortMap *map, PortKind kind)
{
    if (!map || !map->router.protocol || network_kind(map->router.outside) != NETWORK_PUBLIC)
        return (Address){0};
    Address address = map->router.outside;
    address.port = map->mappings[kind].outside;
    return address;
}

static void write_link(Invitation *invitation, const InvitationFacts *facts)
{
    if (facts->public_url) {
        text_copy(invitation->link, sizeof invitation->link, facts->public_url);
        return;
    }
    Address address = outside_of(facts->map, PORT_WEB);
    if (address.port == 0) {
        address = network_kind(facts->web) == NETWORK_ANY ? facts->machine : facts->web;
        address.port = facts->web.port;
    }
    char text[ADDRESS_TEXT_SIZE];
    text_format(invitation->link, sizeof invitation->link, "http://%s/",
                address_text(text, address));
    const NetworkKind kind = network_kind(address);
    if (kind != NETWORK_PUBLIC)
        text_format(invitation->reach, sizeof invitation->reach, "It works only on %s.",
                    kind == NETWORK_LOOPBACK ? "this machine" : "your own network");
}

/* Returns false, and says why, if no mapping can let the internet in. */
static bool check_router(const Router *router, char *out, size_t size)
{
    char host[HOST_TEXT_SIZE];
    address_host_text(host, router->outside);
    const NetworkKind kind = network_kind(router->outside);
    if (!router->protocol)
        text_copy(out, size,
                  "No router answered. Turn on UPnP or NAT-PMP in its settings, or "
                  "forward the ports by hand.");
    else if (kind == NETWORK_CARRIER)
        text_format(out, size,
                    "The router is behind your provider's carrier NAT (its address is %s), so the "
                    "internet cannot reach it. Use a tunnel, or ask for a public address.",
                    host);
    else if (kind == NETWORK_PRIVATE)
        text_format(out, size,
                    "The router is behind another router or carrier NAT (its address is %s). "
                    "Forward the ports on that one too, or use a tunnel.",
                    host);
    else if (kind != NETWORK_PUBLIC)
        text_copy(out, size,
                  "The router has no public address: it is offline, or behind carrier NAT or "
                  "another router. Use a tunnel, or ask your provider for a public address.");
    return router->protocol && kind == NETWORK_PUBLIC;
}

/* Returns whether every port is mapped. */
static bool describe_mappings(const PortMap *map, char *out, size_t size)
{
    char granted[INVITATION_TEXT_SIZE] = "", refused[INVITATION_TEXT_SIZE] = "";
    const Error *refusal = NULL;
    for (const PortMapping *mapping = map->mappings; mapping < map->mappings + PORT_COUNT;
         mapping++) {
        const uint16_t inside = mapping->listener.port;
        if (inside == 0)
            continue;
        char port[64];
        const char *protocol = port_protocol_name(mapping->kind);
        if (mapping->outside && mapping->outside != inside)
            text_format(port, sizeof port, "%s port %u (%u is taken)", protocol, mapping->outside,
                        inside);
        else
            text_format(port, sizeof port, "%s port %u", protocol, inside);
        text_append(mapping->outside ? granted : refused, INVITATION_TEXT_SIZE, " and ", port);
        if (!mapping->outside && !refusal)
            refusal = &mapping->refusal;
    }
    char host[HOST_TEXT_SIZE], sentence[INVITATION_TEXT_SIZE];
    if (granted[0])
        text_format(out, size, "The router at %s forwards %s, by %s.",
                    address_host_text(host, map->router.outside), granted,
                    map->router.protocol->name);
    if (!refusal)
        return true;
    if (refusal->code == ERROR_INVALID)
        text_format(sentence, sizeof sentence, "The router cannot forward %s: %s.", refused,
                    refusal->text);
    else if (refusal->code == ERROR_IO)
        text_format(sentence, sizeof sentence,
                    "The router does not forward %s yet (%s). It will be asked again.", refused,
                    refusal->text);
    else
        text_format(sentence, sizeof sentence,
                    "The router refuses to forward %s (%s). Allow that in its settings.", refused,
                    refusal->text);
    text_append(out, size, " ", sentence);
    return false;
}

Invitation invitation_from(const InvitationFacts *facts)
{
    const PortMap *map = facts->map;
    Invitation invitation = {.pending = map && !map->answered};
    if (facts->web.port != 0)
        write_link(&invitation, facts);
    const Address game = outside_of(map, PORT_GAME);
    if (game.port != 0)
        address_text(invitation.address, game);
    if (invitation.pending)
        text_copy(invitation.router, sizeof invitation.router, "Asking the router…");
    else if (map)
        invitation.trouble =
            !check_router(&map->router, invitation.router, sizeof invitation.router) ||
            !describe_mappings(map, invitation.router, sizeof invitation.router);
    return invitation;
}
