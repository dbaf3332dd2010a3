#include "server/server.h"

#include "server/door.h"
#include "server/usher.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"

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
    return disk_join(path, server->data, name, &(Error){0}) && disk_exists(path);
}

static bool open_identity(Server *server, Error *error)
{
    const bool used = has_file(server, "records.db") || has_file(server, "replays");
    const bool lost = used && !has_file(server, "server.key");
    char path[PATH_SIZE];
    if (!disk_join(path, server->data, "server.key", error) ||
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
    if (!(given || disk_user_path(server->data, FOLDER_DATA, "server", error)) ||
        !disk_make_folder(server->data, error) || !open_identity(server, error) ||
        !bans_load(&server->bans, server->data, time(NULL), error))
        return false;
    server->records = records_create(server->data, error);
    return server->records != NULL;
}

void server_update_link(Server *server)
{
    const Settings *settings = &server->settings;
    Notice notice = {.release = HAWSER_VERSION,
                     .password = settings->password.set,
                     .clients = (uint16_t)server->joined,
                     .max_clients = (uint16_t)settings->max_clients,
                     .rooms = lobby_list(&server->lobby)};
    text_copy(notice.name, sizeof notice.name, settings->name);
    link_post_notice(server->link, &notice);
    link_limit_address(server->link, settings->max_per_address + SPARE_PEERS / 2);
}

Server *server_create(const Settings *settings, Error *error)
{
    Server *server = allocate(1, sizeof *server);
    server->settings = *settings;
    server->tick = FIRST_TICK;
    server->peer_count = (uint16_t)(settings->max_clients + SPARE_PEERS);
    server->client_count = (uint16_t)(server->peer_count + settings->max_clients);
    server->clients = allocate(server->client_count, sizeof(Client));
    Address address;
    if (open_data(server, error) &&
        lobby_open(&server->lobby, settings, server->records, server->tick, error) &&
        address_resolve(settings->bind, (uint16_t)settings->port, &address, error))
        server->link = link_listen(address, server->peer_count, server->rejected, error);
    if (server->link) {
        guard_init(&server->guard);
        server_update_link(server);
        return server;
    }
    server_destroy(server);
    return NULL;
}

void server_destroy(Server *server)
{
    link_destroy(server->link);
    records_destroy(server->records);
    lobby_close(&server->lobby);
    bans_clear(&server->bans);
    free(server->clients);
    free(server);
}

static Rejection receive(Server *server, Client *client, const LinkEvent *event)
{
    if (guard_message(server, client) != REJECT_NONE)
        return REJECT_RATE;
    Message message;
    uint8_t store[MESSAGE_MAX];
    const Rejection rejection = wire_receive(&client->wire, event, &message, store);
    if (client->wire.broken)
        door_dismiss(server, client, FAREWELL_TAMPERED, "a message was altered on its way");
    if (rejection != REJECT_NONE || client->state == CLIENT_LEAVING)
        return rejection;
    if (client->state == CLIENT_JOINED)
        return usher_receive(server, client, &message);
    return door_receive(server, client, &message);
}

void server_read(Server *server, double now)
{
    server->now = now;
    for (LinkEvent event; link_poll(server->link, now, &event);) {
        Client *client = &server->clients[event.peer];
        if (event.kind == LINK_CONNECTED)
            door_connected(server, event.peer);
        else if (event.kind == LINK_DISCONNECTED)
            door_disconnected(server, client, event.timed_out);
        else
            server->rejected[receive(server, client, &event)]++;
    }
}

static void empty_closing_rooms(Server *server)
{
    const Lobby *lobby = &server->lobby;
    Error error;
    for (uint16_t i = 0; lobby->closing_count > 0 && i < server->client_count; i++) {
        Client *client = &server->clients[i];
        const Member *member = client->member;
        if (member && lobby_is_closing(lobby, member->room) && !plan_must_wait_for(member))
            usher_move(client, lobby->rooms[0], member->kind == MEMBER_SPECTATOR, &error);
    }
}

static void tick(Server *server)
{
    server->tick++;
    for (size_t i = 0; i < server->lobby.room_count; i++)
        room_tick(server->lobby.rooms[i]);
    empty_closing_rooms(server);
    lobby_wind_down(&server->lobby);
    records_update(server->records);
    lobby_deliver_outcomes(&server->lobby);
    if (server->tick % SWEEP_EVERY == 0) {
        door_sweep(server);
        usher_update(server);
        server_update_link(server);
    }
}

void server_advance(Server *server, uint32_t ticks, double now)
{
    if (ticks == 0)
        return;
    server_read(server, now);
    for (uint32_t i = 0; i < ticks; i++)
        tick(server);
    link_flush(server->link);
}

bool server_can_rest(const Server *server)
{
    const Lobby *lobby = &server->lobby;
    if (server->joined > 0 || lobby->closing_count > 0 || !records_are_idle(server->records))
        return false;
    for (size_t i = 0; i < lobby->room_count; i++)
        if (lobby->rooms[i]->replanned || lobby->rooms[i]->vote.decided)
            return false;
    return link_peers_held(server->link) == 0;
}

void server_say_farewell(Server *server)
{
    for (uint16_t i = 0; i < server->client_count; i++)
        door_dismiss(server, &server->clients[i], FAREWELL_SHUTDOWN, "the server is shutting down");
}
