#include "server/http/websocket_policy.h"

#include "shared/base/text.h"

#include <string.h>
#include <strings.h>

WebSocketPolicy websocket_policy_of(const ServerSettings *settings, Address bound)
{
    WebSocketPolicy policy = {.mode = settings->websocket, .bound = bound};
    Error unused; /* the configuration has checked them */
    for (int i = 0; i < settings->trusted_proxies.count; i++)
        policy.proxy_count += address_range_parse(settings->trusted_proxies.items[i],
                                                  &policy.proxies[policy.proxy_count], &unused);
    return policy;
}

bool websocket_policy_equal(const WebSocketPolicy *a, const WebSocketPolicy *b)
{
    return a->mode == b->mode && address_equal(a->bound, b->bound) &&
           a->proxy_count == b->proxy_count &&
           memcmp(a->proxies, b->proxies, a->proxy_count * sizeof *a->proxies) == 0;
}

static bool is_trusted(const WebSocketPolicy *policy, Address address)
{
    for (uint32_t i = 0; i < policy->proxy_count; i++)
        if (address_range_contains(policy->proxies[i], address))
            return true;
    return false;
}

/* Reads the last entry of the `*length` bytes of `list`, and shortens the list by it. */
static bool pop_forwarded(const char *list, size_t *length, Address *address)
{
    size_t end = *length, start = end;
    while (start > 0 && list[start - 1] != ',')
        start--;
    *length = start > 0 ? start - 1 : 0;
    start += strspn(list + start, " \t");
    while (end > start && strchr(" \t", list[end - 1]))
        end--;
    char entry[HOST_NAME_SIZE], host[HOST_NAME_SIZE];
    uint16_t port = 0;
    text_format(entry, sizeof entry, "%.*s", end > start ? (int)(end - start) : 0, list + start);
    if (!address_split(entry, host, &port, &(Error){0}) || !address_parse_host(host, address))
        return false;
    address->port = port;
    return true;
}

/* Each proxy appends the address that it heard from. What stands before the last one that is not a
 * trusted proxy's was written by the player. */
static bool find_player(const WebSocketPolicy *policy, const Visitor *visitor, Address *player)
{
    *player = visitor->peer;
    size_t length = visitor->forwarded_for ? strlen(visitor->forwarded_for) : 0;
    while (length > 0 && is_trusted(policy, *player))
        if (!pop_forwarded(visitor->forwarded_for, &length, player))
            return false;
    return true;
}

static bool names_this_machine(const char *authority)
{
    char host[HOST_NAME_SIZE];
    Address address;
    if (!address_split(authority, host, &(uint16_t){0}, &(Error){0}))
        return false;
    return address_parse_host(host, &address)
               ? address_is_loopback(address) || address_is_unspecified(address)
               : strcasecmp(host, "localhost") == 0;
}

/* Any site can make its visitor's browser open a WebSocket to a private address. */
static bool is_from_another_site(const Visitor *visitor)
{
    if (!visitor->origin)
        return false;
    const char *scheme_end = strstr(visitor->origin, "://");
    return !scheme_end || !(names_this_machine(scheme_end + 3) ||
                            (visitor->host && strcasecmp(scheme_end + 3, visitor->host) == 0));
}

/* Whether the visitor could also send a datagram to the UDP socket. A proxy or a tunnel on this
 * machine connects from loopback, but shows itself by its headers or by the name that was asked
 * for. */
static bool reaches_bound_address(const WebSocketPolicy *policy, const Visitor *visitor)
{
    if (address_is_unspecified(policy->bound))
        return true;
    if (visitor->relayed || is_from_another_site(visitor))
        return false;
    if (address_is_loopback(visitor->peer))
        return visitor->host && names_this_machine(visitor->host);
    return memcmp(visitor->local.host, policy->bound.host, sizeof policy->bound.host) == 0;
}

const char *websocket_policy_refusal(const WebSocketPolicy *policy, const Visitor *visitor,
                                     Address *player)
{
    if (policy->mode == WEBSOCKET_OFF)
        return "this server's host has turned off joining by browser or WebSocket";
    if (policy->mode == WEBSOCKET_AUTO && !reaches_bound_address(policy, visitor))
        return "this server's game is private, though its pages are not. Its host can let you in "
               "with --websocket open";
    if (!find_player(policy, visitor, player))
        return "this server's proxy sent an X-Forwarded-For header that holds no address";
    return NULL;
}

VisitorRights websocket_policy_rights(const WebSocketPolicy *policy, const Visitor *visitor)
{
    Address player;
    return (VisitorRights){.may_join = !websocket_policy_refusal(policy, visitor, &player),
                           .may_watch = policy->mode == WEBSOCKET_OPEN ||
                                        reaches_bound_address(policy, visitor)};
}
