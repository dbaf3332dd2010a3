/* A bare UDP socket that talks to a server on loopback without being a client. */
#pragma once

#include "protocol/codec/query.h"
#include "protocol/transport/address.h"

#include <enet/enet.h>

typedef struct {
    ENetSocket socket;
    ENetAddress server;
} Caller;

/* `host` is the last byte of its own address, 127.0.0.x. */
Caller caller_open(Address server, uint8_t host);
void caller_send(const Caller *caller, const void *bytes, size_t size);
void caller_query(const Caller *caller, size_t size);
/* The first datagram of an ENet connection. */
void caller_connect(const Caller *caller, uint32_t cookie, uint32_t connect_id);
/* The size of the next datagram from the server that is waiting, or 0. */
size_t caller_receive(const Caller *caller, uint8_t bytes[QUERY_LONG]);
