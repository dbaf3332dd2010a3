/* Who may join over WebSocket, and under which address. It knows nothing of sockets. */
#pragma once

#include "protocol/transport/address.h"
#include "server/settings.h"

typedef struct {
    WebSocketMode mode;
    Address bound; /* where the UDP socket listens now */
    uint32_t proxy_count;
    AddressRange proxies[STRING_LIST_MAX];
} WebSocketPolicy;

/* A header that was not sent is NULL. */
typedef struct {
    Address peer, local; /* the two ends of the TCP connection */
    const char *host, *origin;
    const char *forwarded_for; /* every X-Forwarded-For, joined by commas */
    bool relayed;              /* it has any of the headers that proxies add */
} Visitor;

WebSocketPolicy websocket_policy_of(const ServerSettings *settings, Address bound);
bool websocket_policy_equal(const WebSocketPolicy *a, const WebSocketPolicy *b);

/* Returns NULL, and sets the address that limits and bans go by; or returns why not, in words. */
const char *websocket_policy_refusal(const WebSocketPolicy *policy, const Visitor *visitor,
                                     Address *player);

typedef struct {
    bool may_join;  /* over WebSocket */
    bool may_watch; /* it could reach the game in some way, so broadcasts are no secret from it */
} VisitorRights;

VisitorRights websocket_policy_rights(const WebSocketPolicy *policy, const Visitor *visitor);
