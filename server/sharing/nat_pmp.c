#include "server/sharing/nat_pmp.h"

#include "shared/platform/clock.h"

#include <natpmp.h>
#include <poll.h>
#include <sys/socket.h>

enum { POLL_MS = 50 };

/* The library alone would go on asking for two minutes, and the host waits for the link meanwhile.
 * This allows four tries. */
static const double short_wait_seconds = 2;
/* A mapping gets seven, as the router is by then known to be there, and may need seconds for it. */
static const double mapping_wait_seconds = 16;

static int await_reply(natpmp_t *client, double seconds, natpmpresp_t *reply)
{
    int status = NATPMP_TRYAGAIN;
    for (const double until = clock_seconds() + seconds;
         status == NATPMP_TRYAGAIN && clock_seconds() < until;) {
        poll(&(struct pollfd){client->s, POLLIN, 0}, 1, POLL_MS);
        status = readnatpmpresponseorretry(client, reply);
    }
    return status;
}

static bool is_refusal(int status)
{
    return status == NATPMP_ERR_NOTAUTHORIZED || status == NATPMP_ERR_NETWORKFAILURE ||
           status == NATPMP_ERR_OUTOFRESOURCES || status == NATPMP_ERR_UNDEFINEDERROR;
}

/* Each request has a socket of its own, so that a late reply cannot answer the next. */
static bool read_address(Router *router)
{
    natpmp_t client;
    natpmpresp_t reply = {0};
    struct sockaddr_in local = {0};
    int status = initnatpmp(&client, 0, 0);
    if (status == 0 && sendpublicaddressrequest(&client) > 0 &&
        getsockname(client.s, (struct sockaddr *)&local, &(socklen_t){sizeof local}) == 0)
        status = await_reply(&client, short_wait_seconds, &reply);
    else
        status = NATPMP_ERR_SENDERR;
    closenatpmp(&client);
    if (status != 0 && !is_refusal(status))
        return false;
    router->local = address_from_ipv4(local.sin_addr.s_addr, 0);
    router->outside = address_from_ipv4(status == 0 ? reply.pnu.publicaddress.addr.s_addr : 0, 0);
    return true;
}

/* A lease of 0 removes the mapping. */
static int request(const PortMapping *mapping, uint16_t outside, uint32_t lease,
                   natpmpresp_t *reply)
{
    natpmp_t client;
    const int protocol = mapping->kind == PORT_GAME ? NATPMP_PROTOCOL_UDP : NATPMP_PROTOCOL_TCP;
    const bool sent =
        initnatpmp(&client, 0, 0) == 0 &&
        sendnewportmappingrequest(&client, protocol, mapping->listener.port, outside, lease) > 0;
    const double seconds = lease == 0 ? short_wait_seconds : mapping_wait_seconds;
    const int status = sent ? await_reply(&client, seconds, reply) : NATPMP_ERR_SENDERR;
    closenatpmp(&client);
    return status;
}

/* If the port is taken, the router itself chooses another. */
static bool map(const Router *router, PortMapping *mapping, uint32_t lease, Error *error)
{
    (void)router;
    natpmpresp_t reply = {0};
    const int status = request(
        mapping, mapping->outside ? mapping->outside : mapping->listener.port, lease, &reply);
    if (status == NATPMP_ERR_NOTAUTHORIZED)
        return error_set(error, "not allowed, by NAT-PMP");
    if (status == NATPMP_ERR_OUTOFRESOURCES)
        return error_set(error, "no port is to be had, by NAT-PMP");
    if (status != 0 && !is_refusal(status))
        return error_set_code(error, ERROR_IO, "no answer, by NAT-PMP");
    if (status != 0 || reply.type == NATPMP_RESPTYPE_PUBLICADDRESS ||
        reply.pnu.newportmapping.mappedpublicport == 0 || reply.pnu.newportmapping.lifetime == 0)
        return error_set(error, "no reason given, by NAT-PMP");
    mapping->outside = reply.pnu.newportmapping.mappedpublicport;
    mapping->lease = reply.pnu.newportmapping.lifetime;
    return true;
}

static void unmap(const Router *router, const PortMapping *mapping)
{
    (void)router;
    request(mapping, 0, 0, &(natpmpresp_t){0});
}

const RouterProtocol nat_pmp_protocol = {"NAT-PMP", read_address, read_address, map, unmap};
