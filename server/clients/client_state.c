#include "server/clients/client_state.h"

#include "shared/platform/log.h"

enum { LEAVING_TICKS = 2 * TICK_HZ };

static bool is_handshaking(const Client *client)
{
    return client->state == CLIENT_CONNECTED || client->state == CLIENT_CHALLENGED ||
           client->state == CLIENT_JOINING;
}

static void forget_connection(Client *client)
{
    if (client->peer_entry)
        *client->peer_entry = NULL;
    client->peer_entry = NULL;
    client->peer_channel = (PeerChannel){0};
}

static void drop_connection(Client *client)
{
    if (client->peer_entry)
        transport_drop(client->peer_channel.transport, client->peer_channel.peer);
    forget_connection(client);
}

Person client_person(const Client *client)
{
    Person person = {client->view->member->keys.key, .id = client->id, .address = client->address};
    text_copy(person.name, sizeof person.name, client->view->member->info.name);
    return person;
}

static void leave_room(Server *server, Client *client, const char *reason)
{
    if (!client->view)
        return;
    const Member *member = client->view->member;
    log_line("leave room=%s name=%s: %s", member->room->name, member->info.name, reason);
    server->departures[server->departure_count++ % DEPARTURES_KEPT] = client_person(client);
    replication_leave(&server->replication, client->view);
    client->view = NULL;
    server->joined--;
}

/* There is always one: the server has an entry for every peer, and for every client who is away. */
static Client *free_entry(Server *server)
{
    for (uint16_t i = 0; i < server->client_count; i++)
        if (server->clients[i].state == CLIENT_FREE)
            return &server->clients[i];
    return &server->clients[server->client_count++];
}

void client_on_connect(Server *server, Listener *listener, PeerId peer)
{
    Client *client = listener->clients[peer] = free_entry(server);
    *client = (Client){.state = CLIENT_CONNECTED,
                       .deadline = server->tick + server->settings.handshake_seconds * TICK_HZ,
                       .peer_entry = &listener->clients[peer],
                       .peer_channel = {.transport = listener->transport, .peer = peer},
                       .address = transport_peer_address(listener->transport, peer)};
}

void client_on_disconnect(Server *server, Client *client, bool timed_out)
{
    forget_connection(client);
    if (!timed_out || !client->view) {
        client_drop(server, client, "left");
        return;
    }
    client->state = CLIENT_AWAY;
    client->deadline = server->tick + AWAY_SECONDS * TICK_HZ;
    replication_suspend(client->view);
    const Member *member = client->view->member;
    log_line("away room=%s name=%s", member->room->name, member->info.name);
}

void client_set_challenged(Client *client)
{
    client->state = CLIENT_CHALLENGED;
    client->peer_channel.encrypted = true;
}

void client_set_joining(Server *server, Client *client, const Join *join, uint32_t extra_ticks)
{
    client->state = CLIENT_JOINING;
    client->deadline += extra_ticks;
    client->join = *join;
    client->join_tick = server->tick;
}

void client_set_joined(Server *server, Client *client, ClientView *view)
{
    client->state = CLIENT_JOINED;
    client->view = view;
    client->id = ++server->last_client_id;
    client->folded_name = name_fold(client->join.name);
    server->joined++;
}

void client_take_connection(Client *client, Client *newcomer)
{
    drop_connection(client);
    client->state = CLIENT_JOINED;
    client->peer_channel = newcomer->peer_channel;
    client->address = newcomer->address;
    client->peer_entry = newcomer->peer_entry;
    *client->peer_entry = client;
    *newcomer = (Client){.state = CLIENT_FREE};
}

void client_disconnect(Server *server, Client *client, DisconnectCause cause, const char *reason)
{
    Disconnect disconnect = {.cause = (uint8_t)cause};
    text_copy(disconnect.reason, sizeof disconnect.reason, reason);
    client_disconnect_with(server, client, &disconnect);
}

void client_disconnect_with(Server *server, Client *client, const Disconnect *disconnect)
{
    const char *reason = disconnect->reason;
    if (client->state == CLIENT_FREE || client->state == CLIENT_LEAVING)
        return;
    if (client->state == CLIENT_AWAY) {
        client_drop(server, client, reason);
        return;
    }
    char address[ADDRESS_TEXT_SIZE];
    if (is_handshaking(client))
        log_line("refuse address=%s: %s", address_text(address, client->address), reason);
    leave_room(server, client, reason);
    Message message = {MESSAGE_DISCONNECT, .disconnect = *disconnect};
    peer_channel_send(&client->peer_channel, &message);
    transport_close(client->peer_channel.transport, client->peer_channel.peer);
    client->state = CLIENT_LEAVING;
    client->deadline = server->tick + LEAVING_TICKS;
}

void client_drop(Server *server, Client *client, const char *reason)
{
    drop_connection(client);
    leave_room(server, client, reason);
    client->state = CLIENT_FREE;
}

void client_check_deadline(Server *server, Client *client)
{
    if (server->tick < client->deadline)
        return;
    if (is_handshaking(client)) {
        server->rejected[REJECT_SLOW_HANDSHAKE]++;
        client_disconnect(server, client, DISCONNECT_SLOW, "the handshake took too long");
    } else if (client->state == CLIENT_AWAY || client->state == CLIENT_LEAVING) {
        client_drop(server, client, "timed out");
    }
}
