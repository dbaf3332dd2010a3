/* The connect filter: cookies against spoofed addresses. It sees each datagram before a listening
 * ENet host does, answers queries, and lets a connect through only with its address's cookie. */
#pragma once

#include "protocol/codec/query.h"
#include "protocol/transport/enet/reply_source.h"
#include "protocol/transport/reject_reason.h"

#include <enet/enet.h>

enum { COOKIE_KEY_SIZE = 16, COOKIE_SECONDS = 10 };

typedef struct {
    uint8_t key[COOKIE_KEY_SIZE];
    uint32_t per_address; /* the slots that one address may hold */
    uint64_t *rejected;   /* counters, by RejectReason */
    ReplySources *sources;
    ServerInfo info; /* the reply to queries */
} ConnectFilter;

ConnectFilter connect_filter_create(uint64_t rejected[REJECT_COUNT], ReplySources *sources);

/* Whether ENet may have the datagram that `host` has just read. */
bool connect_filter_admits(ConnectFilter *filter, ENetHost *host, double now);

/* Frees the slot of a connect that was abandoned, which ENet would hold for half a minute. */
void connect_filter_expire(ENetPeer *peer, uint32_t now_ms);
