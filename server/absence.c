#include "server/absence.h"

#include "server/door.h"
#include "server/room/viewer.h"
#include "server/usher.h"
#include "shared/base/log.h"

#include <assert.h>
#include <string.h>

void absence_begin(Server *server, Client *client)
{
    Client *away = &server->clients[server->peer_count];
    while (away->state != CLIENT_ABSENT)
        away++;
    assert(away < server->clients + server->client_count);
    *away = *client;
    away->wire = (Wire){0};
    away->deadline = server->tick + AWAY_SECONDS * TICK_HZ;
    away->member->viewer->wire = &away->wire;
    *client = (Client){0};
    log_line("away room=%s name=%s", away->member->room->name, away->member->badge.name);
}

static Client *holder_of(Server *server, const Join *join)
{
    for (Client *client = server->clients; client < server->clients + server->client_count;
         client++)
        if (client->member && key_equal(client->member->key, join->player.key) &&
            usher_knows_token(client, join->token))
            return client;
    return NULL;
}

bool absence_end(Server *server, Client *client, const Join *join)
{
    Client *holder = join->has_token ? holder_of(server, join) : NULL;
    if (!holder)
        return false;
    if (holder->wire.link)
        link_drop(server->link, holder->wire.peer);
    holder->wire = client->wire;
    holder->address = client->address;
    *client = *holder;
    *holder = (Client){0};
    usher_welcome_back(server, client, join->token);
    viewer_reconnect(client->member->viewer, &client->wire);
    char address[ADDRESS_TEXT_SIZE];
    log_line("resume room=%s address=%s name=%s", client->member->room->name,
             address_text(address, client->address), client->member->badge.name);
    return true;
}

bool absence_reclaim(Server *server, const Join *join, uint32_t since)
{
    bool answered = true;
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *holder = &server->clients[i];
        const Member *member = holder->member;
        if (!member || !key_equal(member->key, join->player.key) ||
            strcmp(member->badge.name, join->name) != 0)
            continue;
        const uint32_t heard = member_last_heard(member);
        if (holder->wire.link && server->tick < heard + RECLAIM_TICKS) {
            answered &= heard > since;
            continue;
        }
        /* With no farewell, a client that was only stalled joins again by itself. */
        if (holder->wire.link)
            link_drop(server->link, holder->wire.peer);
        holder->wire.link = NULL;
        door_dismiss(server, holder, FAREWELL_OTHER, "came back on a new connection");
    }
    return answered;
}
