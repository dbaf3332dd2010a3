/* A server's status, as a plain copy. It holds no pointer and no player's address, so it may be
 * handed to another thread. */
#pragma once

#include "server/server.h"

#include <jansson.h>

typedef struct {
    char name[NAME_SIZE], course[NAME_SIZE];
    uint32_t players, spectators, server_bots;
    uint64_t finishes;
} RoomStatus;

typedef struct {
    char name[TITLE_SIZE];
    uint16_t port;
    uint32_t clients, max_clients;
    bool draining;
    ListedServer listing;
    RoomStatus rooms[ROOMS_MAX];
    size_t room_count;
    TransportTotals traffic;
    uint64_t rejected[REJECT_COUNT];
    RecordHealth saves; /* its error may name a path, which is for the admin alone */
    uint64_t dropped_log_lines;
} ServerStatus;

ServerStatus status_of(const Server *server);

/* The part that may be public. Release with json_decref. */
json_t *status_json(const ServerStatus *status);
