#include "server/server.h"

#include "protocol/transport/enet/enet_transport.h"
#include "server/clients/admission.h"
#include "server/clients/room_switch.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    SPARE_PEERS = 64,     /* so that a full server can say so */
    FIRST_TICK = 1 << 10, /* leaves room before it, so that tick 0 can mean "never" */
    SWEEP_EVERY = TICK_HZ / 4,
};

static bool has_file(const Server *server, const char *name)
{
    char path[PATH_SIZE];
    return fs_join(path, server->data, name, &(Error){0}) && fs_exists(path);
}

static bool open_identity(Server *server, Error *error)
{
    const bool used = has_file(server, "records.db") || has_file(server, "replays");
    const bool lost = used && !has_file(server, "server.key");
    char path[PATH_SIZE];
    if (!fs_join(path, server->data, "server.key", error) ||
        !identity_open(&server->identity, path, error))
        return false;
    if (lost)
        log_line("warning: %s was missing from a folder that has been used, so the server has a "
                 "new key. Players who have been here will be warned of it, and will not send a "
                 "password. To undo this, stop the server and restore the file from a backup",
                 path);
    return true;
}

static bool open_data(Server *server, Error *error)
{
    const char *given = server->settings.data;
    if (given)
        snprintf(server->data, sizeof server->data, "%s", given);
    if (!(given || fs_user_path(server->data, FOLDER_DATA, "server", error)) ||
        !fs_make_folder(server->data, error) || !open_identity(server, error) ||
        !bans_load(&server->bans, server->data, time(NULL), error))
        return false;
    server->records = records_create(server->data, error);
    return server->records != NULL;
}

void server_update_transport(Server *server)
{
    const ServerSettings *settings = &server->settings;
    ServerInfo info = {.release = HAWSER_VERSION,
                       .password = settings->password.set,
                       .clients = (uint16_t)server->joined,
                       .max_clients = (uint16_t)settings->max_clients,
                       .rooms = room_manager_list(&server->room_manager)};
    text_copy(info.name, sizeof info.name, settings->name);
    transport_configure(server->transport, &info, settings->max_per_address + SPARE_PEERS / 2);
}

Server *server_create(const ServerSettings *settings, Error *error)
{
    Server *server = allocate(1, sizeof *server);
    server->settings = *settings;
    server->tick = FIRST_TICK;
    server->peer_count = (uint16_t)(settings->max_clients + SPARE_PEERS);
    server->client_count = (uint16_t)(server->peer_count + settings->max_clients);
    server->clients = allocate(server->client_count, sizeof(Client));
    Address address;
    if (open_data(server, error) &&
        room_manager_open(&server->room_manager, settings, server->records, server->tick, error) &&
        address_resolve(settings->bind, (uint16_t)settings->port, &address, error))
        server->transport =
            enet_transport_listen(address, server->peer_count, server->rejected, error);
    if (server->transport) {
        password_throttle_init(&server->password_throttle);
        server_update_transport(server);
        return server;
    }
    server_destroy(server);
    return NULL;
}

void server_destroy(Server *server)
{
    transport_destroy(server->transport);
    records_destroy(server->records);
    room_manager_close(&server->room_manager);
    bans_clear(&server->bans);
    free(server->clients);
    free(server);
}

static RejectReason receive(Server *server, Client *client, const TransportEvent *event)
{
    if (rate_limits_check_message(server, client) != REJECT_NONE)
        return REJECT_RATE;
    Message message;
    uint8_t store[MESSAGE_MAX];
    const RejectReason rejection =
        peer_channel_receive(&client->peer_channel, event, &message, store);
    if (client->peer_channel.broken)
        client_disconnect(server, client, DISCONNECT_TAMPERED, "a message was altered on its way");
    if (rejection != REJECT_NONE || client->state == CLIENT_LEAVING)
        return rejection;
    if (client->state == CLIENT_JOINED)
        return room_switch_receive(server, client, &message);
    return admission_receive(server, client, &message);
}

void server_read(Server *server, double now)
{
    server->now = now;
    for (TransportEvent event; transport_poll(server->transport, now, &event);) {
        Client *client = &server->clients[event.peer];
        if (event.kind == TRANSPORT_CONNECTED)
            client_on_connect(server, event.peer);
        else if (event.kind == TRANSPORT_DISCONNECTED)
            client_on_disconnect(server, client, event.timed_out);
        else
            server->rejected[receive(server, client, &event)]++;
    }
}

static void empty_closing_rooms(Server *server)
{
    const RoomManager *room_manager = &server->room_manager;
    Error error;
    for (uint16_t i = 0; room_manager->closing_count > 0 && i < server->client_count; i++) {
        Client *client = &server->clients[i];
        const Member *member = client->member;
        if (member && room_manager_is_closing(room_manager, member->room) &&
            !rotation_must_wait_for(member))
            room_switch_move(client, room_manager->rooms[0], member->kind == MEMBER_SPECTATOR,
                             &error);
    }
}

static void tick(Server *server)
{
    server->tick++;
    for (size_t i = 0; i < server->room_manager.room_count; i++)
        room_tick(server->room_manager.rooms[i]);
    empty_closing_rooms(server);
    room_manager_collect(&server->room_manager);
    records_update(server->records);
    room_manager_deliver_outcomes(&server->room_manager);
    if (server->tick % SWEEP_EVERY == 0) {
        clients_expire(server);
        room_switch_update(server);
        server_update_transport(server);
    }
}

void server_advance(Server *server, uint32_t ticks, double now)
{
    if (ticks == 0)
        return;
    server_read(server, now);
    for (uint32_t i = 0; i < ticks; i++)
        tick(server);
    transport_flush(server->transport);
}

bool server_can_sleep(const Server *server)
{
    const RoomManager *room_manager = &server->room_manager;
    if (server->joined > 0 || room_manager->closing_count > 0 || !records_are_idle(server->records))
        return false;
    for (size_t i = 0; i < room_manager->room_count; i++)
        if (room_manager->rooms[i]->config_pending || room_manager->rooms[i]->vote.decided)
            return false;
    return transport_peers_held(server->transport) == 0;
}

void server_disconnect_all(Server *server)
{
    for (uint16_t i = 0; i < server->client_count; i++)
        client_disconnect(server, &server->clients[i], DISCONNECT_SHUTDOWN,
                          "the server is shutting down");
}
