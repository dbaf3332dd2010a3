#include "server/clients/reconnect.h"

#include "server/clients/client_state.h"
#include "server/clients/room_switch.h"
#include "server/room/team_requests.h"
#include "shared/platform/log.h"

#include <string.h>

static bool has_place_under(const Client *client, PublicKey key)
{
    return client->view && key_equal(client->join.player.key, key);
}

bool reconnect_resume(Server *server, Client *newcomer, const Join *join)
{
    for (uint16_t i = 0; join->has_token && i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (!has_place_under(client, join->player.key) ||
            !room_switch_knows_token(client, join->token))
            continue;
        client_take_connection(client, newcomer);
        room_switch_welcome_back(server, client, join->token);
        replication_resume(client->view, &client->peer_channel);
        char address[ADDRESS_TEXT_SIZE];
        log_line("resume room=%s address=%s name=%s", client->view->member->room->name,
                 address_text(address, client->address), client->view->member->info.name);
        return true;
    }
    return false;
}

static void remember_seat(Client *newcomer, const Member *member)
{
    if (!member->team)
        return;
    newcomer->former_seat = (TeamRequest){TEAM_JOIN, .seat = member->seat};
    text_copy(newcomer->former_seat.team, NAME_SIZE, member->team->name);
    text_copy(newcomer->former_room, NAME_SIZE, member->room->name);
}

void reconnect_retake_seat(Client *client)
{
    Member *member = client->view->member;
    if (strcmp(client->former_room, member->room->name) == 0)
        team_request(member, &client->former_seat, &(Error){0});
}

bool reconnect_reclaim(Server *server, Client *newcomer)
{
    const Join *join = &newcomer->join;
    bool decided = true;
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (!has_place_under(client, join->player.key) ||
            strcmp(client->view->member->info.name, join->name) != 0)
            continue;
        const uint32_t heard = replication_last_heard(client->view);
        if (client->state == CLIENT_JOINED && server->tick < heard + RECLAIM_TICKS) {
            decided &= heard > newcomer->join_tick;
            continue;
        }
        remember_seat(newcomer, client->view->member);
        /* It is told nothing, so that if it was only stalled it joins again by itself. */
        client_drop(server, client, "came back on a new connection");
    }
    return decided;
}
