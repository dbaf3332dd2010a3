#include "server/sharing/upnp.h"

#include "shared/base/text.h"

#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>
#include <string.h>

enum { DISCOVERY_MS = 2000, DISCOVERY_TTL = 2, PORTS_TRIED = 16 };
enum { NOT_AUTHORISED = 606, CONFLICT = 718, ONLY_PERMANENT_LEASES = 725 };

static const char description[] = "Hawser";

/* A mapping, in the words of the protocol. */
typedef struct {
    char client[HOST_TEXT_SIZE], inside[6], outside[6];
    const char *protocol;
} Entry;

typedef enum { HELD_BY_NOBODY, HELD_BY_US, HELD_BY_HAND, HELD_BY_ANOTHER } Holder;

static bool find(Router *router)
{
    /* upnpDiscover would wait for each type in turn. */
    static const char *const types[] = {"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                        "urn:schemas-upnp-org:device:InternetGatewayDevice:2",
                                        "urn:schemas-upnp-org:service:WANIPConnection:1",
                                        "urn:schemas-upnp-org:service:WANPPPConnection:1", NULL};
    int status;
    struct UPNPDev *devices = upnpDiscoverDevices(
        types, DISCOVERY_MS, NULL, "", UPNP_LOCAL_PORT_ANY, false, DISCOVERY_TTL, &status, true);
    struct UPNPUrls urls = {0};
    struct IGDdatas data = {0};
    char local[64] = "";
    /* A gateway that is offline, or behind another, counts too: the host should hear of it. */
#if MINIUPNPC_API_VERSION >= 18
    const int kind = UPNP_GetValidIGD(devices, &urls, &data, local, sizeof local, NULL, 0);
    const bool is_gateway = kind >= 1 && kind <= 3;
#else
    const int kind = UPNP_GetValidIGD(devices, &urls, &data, local, sizeof local);
    const bool is_gateway = kind == 1 || kind == 2;
#endif
    const bool found = is_gateway && urls.controlURL && address_parse_host(local, &router->local);
    if (found) {
        text_copy(router->control_url, sizeof router->control_url, urls.controlURL);
        text_copy(router->service, sizeof router->service, data.first.servicetype);
    }
    FreeUPNPUrls(&urls);
    freeUPNPDevlist(devices);
    return found;
}

static bool read_address(Router *router)
{
    char text[HOST_TEXT_SIZE] = "";
    const int status = UPNP_GetExternalIPAddress(router->control_url, router->service, text);
    if (!address_parse_host(text, &router->outside))
        router->outside = address_from_ipv4(0, 0);
    return status != UPNPCOMMAND_HTTP_ERROR;
}

static Entry entry_of(const Router *router, const PortMapping *mapping, uint16_t outside)
{
    Entry entry = {.protocol = port_protocol_name(mapping->kind)};
    address_host_text(entry.client, router->local);
    text_format(entry.inside, sizeof entry.inside, "%u", mapping->listener.port);
    text_format(entry.outside, sizeof entry.outside, "%u", outside);
    return entry;
}

/* Some routers let one machine overwrite or delete another's mapping, so look first. */
static Holder holder_of(const Router *router, const Entry *entry)
{
    char client[16] = "", inside[6] = "", label[80] = "", enabled[4] = "", lease[16] = "";
    if (UPNP_GetSpecificPortMappingEntry(router->control_url, router->service, entry->outside,
                                         entry->protocol, NULL, client, inside, label, enabled,
                                         lease) != UPNPCOMMAND_SUCCESS)
        return HELD_BY_NOBODY;
    if (strcmp(client, entry->client) != 0 || strcmp(inside, entry->inside) != 0)
        return HELD_BY_ANOTHER;
    const bool permanent = strcmp(lease, "0") == 0 && strcmp(enabled, "0") != 0;
    return permanent && strcmp(label, description) != 0 ? HELD_BY_HAND : HELD_BY_US;
}

static int add(const Router *router, const Entry *entry, uint32_t lease)
{
    char seconds[16];
    text_format(seconds, sizeof seconds, "%u", lease);
    return UPNP_AddPortMapping(router->control_url, router->service, entry->outside, entry->inside,
                               entry->client, description, entry->protocol, NULL, seconds);
}

static int claim(const Router *router, const Entry *entry, uint32_t *lease)
{
    const Holder holder = holder_of(router, entry);
    if (holder == HELD_BY_ANOTHER)
        return CONFLICT;
    if (holder == HELD_BY_HAND) {
        *lease = 0;
        return UPNPCOMMAND_SUCCESS;
    }
    int status = add(router, entry, *lease);
    if (status == ONLY_PERMANENT_LEASES) {
        *lease = 0;
        status = add(router, entry, 0);
    }
    /* Some routers call a renewal a conflict. The mapping then stands until its lease ends. */
    return status == CONFLICT && holder == HELD_BY_US ? UPNPCOMMAND_SUCCESS : status;
}

static bool map(const Router *router, PortMapping *mapping, uint32_t lease, Error *error)
{
    uint16_t port = mapping->outside ? mapping->outside : mapping->listener.port;
    int status = CONFLICT;
    for (int tried = 0; tried < PORTS_TRIED && status == CONFLICT; tried++) {
        const Entry entry = entry_of(router, mapping, port);
        status = claim(router, &entry, &lease);
        if (status == UPNPCOMMAND_SUCCESS) {
            mapping->outside = port;
            mapping->lease = lease;
            return true;
        }
        port = port == UINT16_MAX ? 1024 : (uint16_t)(port + 1);
    }
    if (status == CONFLICT || status == NOT_AUTHORISED)
        return error_set(error, "not allowed, UPnP error %d", status);
    if (status == UPNPCOMMAND_HTTP_ERROR)
        return error_set_code(error, ERROR_IO, "no answer, by UPnP");
    const char *cause = strupnperror(status);
    return error_set(error, "%s, UPnP error %d", cause ? cause : "no reason given", status);
}

static void unmap(const Router *router, const PortMapping *mapping)
{
    const Entry entry = entry_of(router, mapping, mapping->outside);
    const Holder holder = holder_of(router, &entry);
    if (holder != HELD_BY_ANOTHER && holder != HELD_BY_HAND)
        UPNP_DeletePortMapping(router->control_url, router->service, entry.outside, entry.protocol,
                               NULL);
}

const RouterProtocol upnp_protocol = {"UPnP", find, read_address, map, unmap};
