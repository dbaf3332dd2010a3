#include "protocol/server_list.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <stdlib.h>
#include <string.h>

static const char *text_or_null(const char *text)
{
    return text[0] ? text : NULL;
}

json_t *listed_server_json(const ListedServer *server)
{
    json_t *rooms = json_array();
    for (size_t i = 0; i < server->room_count; i++)
        json_array_append_new(rooms, json_string(server->rooms[i]));
    return json_pack("{ss ss ss? ss? ss so sI sI sb sb sI}", "name", server->name, "address",
                     server->address, "websocket", text_or_null(server->websocket), "url",
                     text_or_null(server->url), "version", server->version, "rooms", rooms,
                     "clients", (json_int_t)server->clients, "max_clients",
                     (json_int_t)server->max_clients, "password", server->password, "draining",
                     server->draining, "started", (json_int_t)server->started);
}

static bool read_text(char *out, size_t size, const json_t *json)
{
    const char *text = json_string_value(json);
    if (!text || !text[0] || strlen(text) >= size || !text_is_plain(text))
        return false;
    text_copy(out, size, text);
    return true;
}

/* `scheme` may also have an "s" at its end. */
static void read_url(char out[SERVER_ADDRESS_SIZE], const json_t *json, const char *scheme)
{
    const size_t length = strlen(scheme);
    if (!read_text(out, SERVER_ADDRESS_SIZE, json) || strncmp(out, scheme, length) != 0 ||
        strncmp(out + length + (out[length] == 's'), "://", 3) != 0)
        out[0] = '\0';
}

static uint32_t read_count(const json_t *json)
{
    const json_int_t count = json_integer_value(json);
    return count >= 0 && count <= UINT16_MAX ? (uint32_t)count : 0;
}

bool listed_server_read(ListedServer *server, const json_t *json)
{
    *server = (ListedServer){.clients = read_count(json_object_get(json, "clients")),
                             .max_clients = read_count(json_object_get(json, "max_clients")),
                             .password = json_is_true(json_object_get(json, "password")),
                             .draining = json_is_true(json_object_get(json, "draining")),
                             .started = json_integer_value(json_object_get(json, "started"))};
    read_url(server->websocket, json_object_get(json, "websocket"), "ws");
    read_url(server->url, json_object_get(json, "url"), "http");
    read_text(server->version, sizeof server->version, json_object_get(json, "version"));
    const json_t *rooms = json_object_get(json, "rooms");
    for (size_t i = 0; i < json_array_size(rooms) && server->room_count < ROOM_LIST_MAX; i++)
        if (read_text(server->rooms[server->room_count], NAME_SIZE, json_array_get(rooms, i)))
            server->room_count++;
    return read_text(server->name, sizeof server->name, json_object_get(json, "name")) &&
           read_text(server->address, sizeof server->address, json_object_get(json, "address"));
}

bool listed_server_has_room(const ListedServer *server, const char *room)
{
    for (size_t i = 0; i < server->room_count; i++)
        if (strcmp(server->rooms[i], room) == 0)
            return true;
    return false;
}

static bool comes_before(const ListedServer *a, const ListedServer *b)
{
    const int by_name = strcmp(a->name, b->name);
    return (by_name != 0 ? by_name : strcmp(a->address, b->address)) < 0;
}

void server_list_add(ServerList *list, const ListedServer *server)
{
    if (list->count == SERVER_LIST_MAX)
        return;
    list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof *list->items);
    size_t at = list->count++;
    for (; at > 0 && comes_before(server, &list->items[at - 1]); at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = *server;
}

bool server_list_parse(ServerList *list, ByteSpan text, Error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const size_t skip = text.size >= 3 && memcmp(text.bytes, byte_order_mark, 3) == 0 ? 3 : 0;
    json_t *json = text.size > 0
                       ? json_loadb((const char *)text.bytes + skip, text.size - skip, 0, NULL)
                       : NULL;
    const bool is_list = json_is_array(json);
    if (is_list)
        list->count = 0;
    ListedServer server;
    for (size_t i = 0; i < json_array_size(json); i++)
        if (listed_server_read(&server, json_array_get(json, i)))
            server_list_add(list, &server);
    json_decref(json);
    return is_list || error_set(error, "that is not a list of servers");
}

void server_list_clear(ServerList *list)
{
    free(list->items);
    *list = (ServerList){0};
}
