/* The server's WebSocket transport. It has no port of its own: the HTTP server upgrades a
 * connection on one of its threads, and hands the socket over. */
#pragma once

#include "protocol/transport/transport.h"

enum { EARLY_BYTES_MAX = 192 };

typedef struct {
    int socket;
    Address address; /* the player's, which behind a proxy is not the socket's */
    uint32_t epoch;  /* of the rules that admitted it */
    size_t early_size;
    uint8_t early[EARLY_BYTES_MAX]; /* what was read from the socket after the request */
} WebSocketArrival;

/* It counts what it turns away in `rejected`, which outlives it. */
Transport *websocket_listener_create(uint16_t peers, uint64_t rejected[REJECT_COUNT], Error *error);

/* In the rest, `base` must have come from websocket_listener_create. */

/* Takes over the socket. Any thread may call it, and it does not wait. */
void websocket_listener_hand_over(Transport *base, const WebSocketArrival *arrival);
/* Call it when the rules of admission change. From then on only arrivals with the epoch that it
 * returns are taken. The first epoch is 0. */
uint32_t websocket_listener_next_epoch(Transport *base);
/* A descriptor that is readable when there is something to poll, only for waiting on. */
int websocket_listener_descriptor(const Transport *base);
