#include "client/cli/commands/commands.h"
#include "protocol/transport/native/websocket_client.h"
#include "protocol/transport/server_query.h"
#include "shared/base/options.h"
#include "shared/platform/clock.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <uv.h>

static json_t *describe(const ServerListing *server)
{
    char address[ADDRESS_TEXT_SIZE];
    json_t *json = json_pack("{ss si sf}", "address", address_text(address, server->address),
                             "protocol", server->version, "rtt_ms", round(server->rtt * 1e4) / 10);
    if (server->version > PROTOCOL_VERSION)
        return json;
    const ServerInfo *info = &server->info;
    json_t *rooms = json_array();
    const RoomList *list = &info->rooms;
    for (const RoomEntry *room = list->rooms; room < list->rooms + list->count; room++)
        json_array_append_new(rooms,
                              json_pack("{ss ss si si}", "name", room->name, "course", room->course,
                                        "players", room->players, "spectators", room->spectators));
    json_object_update_new(json, json_pack("{ss ss sb si si so}", "name", info->name, "release",
                                           info->release, "password", info->password, "clients",
                                           info->clients, "max_clients", info->max_clients, "rooms",
                                           rooms));
    json_object_set_new(json, "min_protocol", json_integer(info->min_protocol));
    if (info->rooms_omitted > 0)
        json_object_set_new(json, "rooms_omitted", json_integer(info->rooms_omitted));
    return json;
}

static const ServerListing *listen_for(ServerQuery *probe, double seconds, size_t enough,
                                       size_t *count)
{
    for (const double end = clock_seconds() + seconds;; uv_sleep(1)) {
        const double now = clock_seconds();
        server_query_update(probe, now);
        const ServerListing *servers = server_query_results(probe, count);
        if (*count >= enough || now >= end)
            return servers;
    }
}

static int print(json_t *json)
{
    json_dumpf(json, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(json);
    return EXIT_SUCCESS;
}

static int ask_one(const char *host, uint16_t port, double seconds)
{
    Error error;
    Address address;
    ServerQuery *probe =
        address_of_server(host, port, &address, &error) ? server_query_one(address, &error) : NULL;
    if (!probe)
        return error_report(PROGRAM, &error);
    size_t count = 0;
    const ServerListing *server = listen_for(probe, seconds, 1, &count);
    error_set(&error, "%s: " NO_ANSWER, host);
    const int status = count > 0 ? print(describe(server)) : error_report(PROGRAM, &error);
    server_query_destroy(probe);
    return status;
}

static const ServerListing *await_listing(Transport *transport, double seconds)
{
    for (const double end = clock_seconds() + seconds;; uv_sleep(1)) {
        const double now = clock_seconds();
        for (TransportEvent event; transport_poll(transport, now, &event);)
            if (event.kind == TRANSPORT_CONNECTED)
                websocket_client_query(transport, now);
        transport_flush(transport);
        const ServerListing *server = websocket_client_listing(transport);
        if (server || now >= end || transport_peers_held(transport) == 0)
            return server;
    }
}

static int ask_url(const char *url, double seconds)
{
    Error error;
    AddressList addresses;
    Transport *transport = dialer_resolve(url, &addresses, &error)
                               ? dialer_connect(url, &addresses, &(NetworkConditions){0}, &error)
                               : NULL;
    if (!transport)
        return error_report(PROGRAM, &error);
    const ServerListing *server = await_listing(transport, seconds);
    error_set(&error, "%s: %s", url,
              transport->obstacle ? transport->obstacle
                                  : "it answers, but not as a Hawser server does");
    const int status = server ? print(describe(server)) : error_report(PROGRAM, &error);
    transport_destroy(transport);
    return status;
}

static int ask_all(uint16_t port, double seconds)
{
    Error error;
    ServerQuery *probe = server_query_lan(port, &error);
    if (!probe)
        return error_report(PROGRAM, &error);
    size_t count = 0;
    const ServerListing *servers = listen_for(probe, seconds, LISTED_SERVERS_MAX, &count);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, describe(&servers[i]));
    server_query_destroy(probe);
    return print(list);
}

int command_status(int argc, char **argv)
{
    bool lan = false;
    uint32_t port = DEFAULT_PORT;
    double seconds = 2;
    const Option options[] = {
        {"lan", NULL, "list the servers on the local networks instead, by broadcast", .flag = &lan},
        {"port", "N", "the UDP port (default 7390)", .whole = &port, .min = 1, .max = UINT16_MAX},
        {"seconds", "S", "how long to wait (default 2)", .real = &seconds, .min = 0.01, .max = 60},
        {0},
    };
    const char *summary = "Asks a server for its name, rooms and players, and prints them as JSON.";
    const Usage usage = {
        PROGRAM " status", "[HOST[:PORT]|ws://HOST:PORT/ws]", summary, 0, 1, options};
    const StringList operands = options_parse(&usage, argc, argv);
    if (lan == (operands.count == 1))
        options_refuse(&usage, "give either a HOST or --lan");
    if (!lan && address_is_url(operands.items[0]))
        return ask_url(operands.items[0], seconds);
    return lan ? ask_all((uint16_t)port, seconds)
               : ask_one(operands.items[0], (uint16_t)port, seconds);
}
