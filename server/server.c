#include "server/server.h"

#include "server/bots/server_bot.h"
#include "server/clients/admission.h"
#include "server/clients/client_state.h"
#include "server/clients/drain.h"
#include "server/clients/rate_limits.h"
#include "server/clients/reception.h"
#include "server/clients/room_access.h"
#include "server/clients/room_switch.h"
#include "server/clients/shared_bans.h"
#include "server/clients/tournaments.h"
#include "server/room/attempts.h"
#include "server/room/heat_results.h"
#include "server/room/playable.h"
#include "server/room/rotation.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <assert.h>
#include <stdlib.h>

enum {
    SPARE_PEERS = 64,     /* so that a full server can still tell newcomers why it refuses them */
    FIRST_TICK = 1 << 10, /* well above 0, so that tick 0 can mean "never" */
    SWEEP_EVERY = TICK_HZ / 4,
};

void server_update_transport(Server *server)
{
    const ServerSettings *settings = &server->settings;
    ServerInfo info = {.release = HAWSER_VERSION,
                       .password = settings->password.set,
                       .min_protocol = settings->min_protocol,
                       .clients = (uint16_t)server->joined,
                       .max_clients = (uint16_t)settings->max_clients,
                       .rooms = room_manager_list(&server->room_manager)};
    text_copy(info.name, sizeof info.name, settings->name);
    for (size_t i = 0; i < server->listener_count; i++)
        transport_configure(server->listeners[i].transport, &info,
                            settings->max_per_address + SPARE_PEERS / 2);
}

Server *server_create(const ServerDef *def)
{
    Server *server = allocate(1, sizeof *server);
    server->settings = *def->settings;
    server->identity = def->identity;
    Error error;
    if (!server_settings_stretch(&server->settings, server->identity.key, &error))
        log_line("warning: %s, so only clients of protocol 1 can join until a reload", error.text);
    server->bans = def->bans;
    server->records = def->records;
    server->date = def->date;
    server->tick = FIRST_TICK;
    const uint32_t max_clients = def->settings->max_clients;
    server->peer_count = (uint16_t)(max_clients + SPARE_PEERS);
    /* An entry for every peer, and for every client who is away. Few of them are ever touched. */
    server->clients =
        allocate((size_t)LISTENERS_MAX * server->peer_count + max_clients, sizeof(Client));
    shared_bans_update(server);
    password_throttle_init(&server->password_throttle);
    room_manager_open(&server->room_manager, max_clients, def->records);
    room_manager_adopt(&server->room_manager, def->rooms, server->tick);
    tournaments_update(server);
    return server;
}

void server_add_transport(Server *server, Transport *transport)
{
    assert(server->listener_count < LISTENERS_MAX && transport->peer_count <= server->peer_count);
    server->listeners[server->listener_count++] =
        (Listener){transport, allocate(transport->peer_count, sizeof(Client *))};
    server_update_transport(server);
}

void server_destroy(Server *server)
{
    for (uint16_t i = 0; i < server->client_count; i++)
        if (server->clients[i].view)
            replication_leave(&server->replication, server->clients[i].view);
    for (size_t i = 0; i < server->listener_count; i++) {
        transport_destroy(server->listeners[i].transport);
        free(server->listeners[i].clients);
    }
    rollover_stop(&server->rollover);
    room_manager_close(&server->room_manager);
    records_destroy(server->records);
    bans_clear(&server->bans);
    server_list_clear(&server->siblings);
    bans_clear(&server->shared_bans);
    free(server->clients);
    free(server);
}

void server_read(Server *server, double now)
{
    server->now = now;
    for (size_t i = 0; i < server->listener_count; i++)
        reception_read(server, &server->listeners[i]);
}

void server_flush(Server *server)
{
    for (size_t i = 0; i < server->listener_count; i++)
        transport_flush(server->listeners[i].transport);
}

/* A reload can leave an older client in a room that has no course for it. */
static void check_room(Server *server, Client *client)
{
    const Member *member = client->view->member;
    Error error;
    if (playable_sits_out(member) && !playable_check_room(member->room, member->protocol, &error))
        client_disconnect(server, client, DISCONNECT_ROOM, error.text);
}

static void sweep_clients(Server *server)
{
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->state == CLIENT_JOINED)
            server->rejected[rate_limits_check_backlog(server, client)]++;
        else if (client->state == CLIENT_JOINING)
            server->rejected[admission_try_join(server, client)]++;
        if (client->view)
            check_room(server, client);
        client_check_deadline(server, client);
    }
}

static void empty_closing_rooms(Server *server)
{
    const RoomManager *room_manager = &server->room_manager;
    Error error;
    for (uint16_t i = 0; room_manager->closing_count > 0 && i < server->client_count; i++) {
        Client *client = &server->clients[i];
        const Member *member = client->view ? client->view->member : NULL;
        if (!member || !room_manager_is_closing(room_manager, member->room) ||
            rotation_must_wait_for(member))
            continue;
        const bool spectator = member->kind == MEMBER_SPECTATOR;
        Room *room = room_access_usual_room(server, client, spectator);
        if (room_access_judge(server, client, room, spectator, &error) == ACCESS_GRANTED)
            room_switch_move(server, client, room, spectator, &error);
        else
            client_disconnect(server, client, DISCONNECT_ROOM, "your room has closed");
    }
}

static void tick(Server *server)
{
    server->tick++;
    rollover_update(&server->rollover, &server->room_manager, server->date);
    for (size_t i = 0; room_manager_at(&server->room_manager, i); i++) {
        Room *room = room_manager_at(&server->room_manager, i);
        room->link = server->link;
        room->is_private =
            server->settings.password.set || !room_access_anybody_may_watch(server, room);
        server_bots_drive(room);
        room_tick(room);
    }
    tournaments_update(server);
    records_follow(server->records, server->now, server->date);
    records_update(server->records);
    shared_bans_update(server);
    replication_update(&server->replication, server->records);
    if (server->tick_observer.after_tick)
        server->tick_observer.after_tick(server->tick_observer.context);
    empty_closing_rooms(server);
    room_manager_collect(&server->room_manager);
    if (server->tick % SWEEP_EVERY == 0) {
        sweep_clients(server);
        drain_update(server);
        room_switch_send_lists(server);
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
    server->deferred_ticks = 0;
    server_flush(server);
}

uint32_t server_ticks_to_defer(const Server *server)
{
    if (server->joined < DEFER_CLIENTS_MIN || server->joined > DEFER_CLIENTS_MAX ||
        !replication_sends_in_one_tick(&server->replication))
        return 0;
    /* A client can measure its round trip only if it is told how long its packet lay unread. */
    for (size_t i = 0; i < server->listener_count; i++) {
        const Transport *transport = server->listeners[i].transport;
        if (!transport_times_arrivals(transport) && transport_peers_held(transport) > 0)
            return 0;
    }
    return SNAPSHOT_EVERY - 1 - server->tick % SNAPSHOT_EVERY;
}

bool server_can_sleep(const Server *server)
{
    for (size_t i = 0; i < server->room_manager.room_count; i++)
        if (heat_results_are_due(server->room_manager.rooms[i]))
            return false;
    return server->joined == 0 && server->drain_tick == 0 &&
           room_manager_is_settled(&server->room_manager) &&
           !room_manager_has_unused(&server->room_manager) && rollover_is_idle(&server->rollover) &&
           records_are_idle(server->records) && server_peers_held(server) == 0;
}

void server_disconnect_all(Server *server)
{
    for (size_t i = 0; room_manager_at(&server->room_manager, i); i++)
        attempts_end_all(room_manager_at(&server->room_manager, i), ENDING_SERVER_STOPPED);
    /* A heat that is cut short must not count towards its cup. */
    for (size_t i = 0; room_manager_at(&server->room_manager, i); i++)
        heat_call_off(room_manager_at(&server->room_manager, i), &(Error){0});
    for (uint16_t i = 0; i < server->client_count; i++)
        client_disconnect(server, &server->clients[i], DISCONNECT_SHUTDOWN,
                          "the server is shutting down");
}

uint32_t server_peers_held(const Server *server)
{
    uint32_t held = 0;
    for (size_t i = 0; i < server->listener_count; i++)
        held += transport_peers_held(server->listeners[i].transport);
    return held;
}

TransportTotals server_traffic(const Server *server)
{
    TransportTotals sum = {0};
    for (size_t i = 0; i < server->listener_count; i++) {
        const TransportTotals *totals = &server->listeners[i].transport->totals;
        sum.received_bytes += totals->received_bytes;
        sum.sent_bytes += totals->sent_bytes;
        sum.socket_errors += totals->socket_errors;
        sum.unencodable += totals->unencodable;
    }
    return sum;
}
