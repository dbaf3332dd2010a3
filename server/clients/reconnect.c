#include "server/clients/reconnect.h"

#include "server/clients/admission.h"
#include "server/clients/room_switch.h"
#include "server/replication/client_view.h"
#include "shared/platform/log.h"

#include <assert.h>
#include <string.h>

void reconnect_hold_place(Server *server, Client *client)
{
    Client *away = &server->clients[server->peer_count];
    while (away->state != CLIENT_FREE)
        away++;
    assert(away < server->clients + server->client_count);
    *away = *client;
    away->peer_channel = (PeerChannel){0};
    away->deadline = server->tick + AWAY_SECONDS * TICK_HZ;
    away->member->view->peer_channel = &away->peer_channel;
    *client = (Client){0};
    log_line("away room=%s name=%s", away->member->room->name, away->member->info.name);
}

static Client *holder_of(Server *server, const Join *join)
{
    for (Client *client = server->clients; client < server->clients + server->client_count;
         client++)
        if (client->member && key_equal(client->member->key, join->player.key) &&
            room_switch_knows_token(client, join->token))
            return client;
    return NULL;
}

bool reconnect_resume(Server *server, Client *client, const Join *join)
{
    Client *holder = join->has_token ? holder_of(server, join) : NULL;
    if (!holder)
        return false;
    if (holder->peer_channel.transport)
        transport_drop(server->transport, holder->peer_channel.peer);
    holder->peer_channel = client->peer_channel;
    holder->address = client->address;
    *client = *holder;
    *holder = (Client){0};
    room_switch_welcome_back(server, client, join->token);
    client_view_reconnect(client->member->view, &client->peer_channel);
    char address[ADDRESS_TEXT_SIZE];
    log_line("resume room=%s address=%s name=%s", client->member->room->name,
             address_text(address, client->address), client->member->info.name);
    return true;
}

bool reconnect_reclaim(Server *server, const Join *join, uint32_t since)
{
    bool answered = true;
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *holder = &server->clients[i];
        const Member *member = holder->member;
        if (!member || !key_equal(member->key, join->player.key) ||
            strcmp(member->info.name, join->name) != 0)
            continue;
        const uint32_t heard = member_last_heard(member);
        if (holder->peer_channel.transport && server->tick < heard + RECLAIM_TICKS) {
            answered &= heard > since;
            continue;
        }
        /* With no farewell, a client that was only stalled joins again by itself. */
        if (holder->peer_channel.transport)
            transport_drop(server->transport, holder->peer_channel.peer);
        holder->peer_channel.transport = NULL;
        client_disconnect(server, holder, DISCONNECT_OTHER, "came back on a new connection");
    }
    return answered;
}
