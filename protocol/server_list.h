/* The list of the servers that share a store, in the JSON of /api/v1/servers. Each server keeps its
 * own item in the store in the same form. */
#pragma once

#include "protocol/codec/connection_messages.h"
#include "protocol/codec/lobby_messages.h"

#include <jansson.h>

enum { SERVER_LIST_MAX = 256, SERVER_VERSION_SIZE = 32 };

typedef struct {
    char name[TITLE_SIZE];
    char address[SERVER_ADDRESS_SIZE];   /* HOST:PORT, for UDP */
    char websocket[SERVER_ADDRESS_SIZE]; /* a ws:// or wss:// URL, or empty */
    char url[SERVER_ADDRESS_SIZE];       /* of its site, or empty */
    char version[SERVER_VERSION_SIZE];
    char rooms[ROOM_LIST_MAX][NAME_SIZE];
    size_t room_count;
    uint32_t clients, max_clients;
    bool password, draining;
    int64_t started; /* seconds since 1970 */
} ListedServer;

/* All zero is empty. */
typedef struct {
    ListedServer *items;
    size_t count, capacity;
} ServerList;

/* Release with json_decref. */
json_t *listed_server_json(const ListedServer *server);
/* Fails unless it has a name and an address. Any other member that is missing or unfit is left
 * empty. What is read is plain text, and `url` is http or https. */
bool listed_server_read(ListedServer *server, const json_t *json);
bool listed_server_has_room(const ListedServer *server, const char *room);

/* Keeps the list in the order of names, then addresses. Past SERVER_LIST_MAX it does nothing. */
void server_list_add(ServerList *list, const ListedServer *server);
/* Replaces the list by the servers in a JSON array. After a failure it is as it was. */
bool server_list_parse(ServerList *list, ByteSpan text, Error *error);
void server_list_clear(ServerList *list);
