#include "server/clients/drain.h"

#include "server/clients/chat.h"
#include "server/clients/client_state.h"
#include "server/room/heat_results.h"
#include "server/room/rotation.h"
#include "server/room/team.h"
#include "shared/platform/log.h"

/* How long a finisher stays: to see the result, and at most to hear that it is saved. */
enum { RESULT_SHOWN_TICKS = 2 * TICK_HZ, SAVE_PATIENCE_TICKS = 10 * TICK_HZ };

void drain_begin(Server *server, const char *why)
{
    if (server->drain_tick != 0)
        return;
    server->drain_tick = server->tick;
    log_line("draining: %s", why);
    chat_announce(server, "This server is closing. Heats and runs under way will finish first.");
}

static bool can_take(const Server *server, const ListedServer *sibling, const Client *client)
{
    const bool needs_websocket =
        server->websocket && client->peer_channel.transport == server->websocket;
    return !sibling->draining && sibling->clients < sibling->max_clients &&
           sibling->password == server->settings.password.set &&
           (!needs_websocket || sibling->websocket[0]);
}

/* The newest is the last that a rolling update will stop. It is also everybody's choice, so those
 * who played together stay together. */
static bool is_better(const ListedServer *sibling, const ListedServer *best, const char *room)
{
    const bool has_room = listed_server_has_room(sibling, room);
    return has_room != listed_server_has_room(best, room) ? has_room
                                                          : sibling->started > best->started;
}

static ListedServer *choose_sibling(const Server *server, const Client *client, const char *room)
{
    ListedServer *best = NULL;
    for (size_t i = 0; i < server->siblings.count; i++) {
        ListedServer *sibling = &server->siblings.items[i];
        if (can_take(server, sibling, client) && (!best || is_better(sibling, best, room)))
            best = sibling;
    }
    return best;
}

void drain_send_away(Server *server, Client *client)
{
    const char *room = client->view ? client->view->member->room->name : client->join.room;
    ListedServer *sibling = choose_sibling(server, client, room);
    if (!sibling) {
        client_disconnect(server, client, DISCONNECT_SHUTDOWN,
                          "the server is shutting down: try again later");
        return;
    }
    sibling->clients++; /* until it next lists itself */
    Disconnect disconnect = {.cause = client->peer_channel.protocol.version >= 2
                                          ? DISCONNECT_REDIRECT
                                          : DISCONNECT_SHUTDOWN};
    text_format(disconnect.reason, sizeof disconnect.reason,
                "the server is shutting down: join %s instead", sibling->address);
    Redirect *redirect = &disconnect.redirect;
    text_copy(redirect->address, sizeof redirect->address, sibling->address);
    text_copy(redirect->websocket, sizeof redirect->websocket, sibling->websocket);
    if (listed_server_has_room(sibling, room))
        text_copy(redirect->room, sizeof redirect->room, room);
    client_disconnect_with(server, client, &disconnect);
}

/* A podium is shown, and so is a cup's ceremony, but the vote after it would be for nothing. */
static bool is_in_heat(const Room *room)
{
    const Heat *heat = &room->heat;
    if (heat->phase == PHASE_PODIUM)
        return heat->ceremony_start != 0 || room->tick < heat->podium_shown;
    return heat->phase == PHASE_COUNTDOWN || heat->phase == PHASE_HEAT;
}

/* A run that began after the notice is not waited for, or one who restarts would never leave. */
static bool is_finishing(const Server *server, const Member *member)
{
    if (!member || member->kind != MEMBER_PLAYER)
        return false;
    const uint32_t stay =
        records_health(server->records).waiting > 0 ? SAVE_PATIENCE_TICKS : RESULT_SHOWN_TICKS;
    if (member->result_tick != 0 && server->tick < member->result_tick + stay &&
        member->result.start <= server->drain_tick)
        return true;
    return rotation_must_wait_for(member) && member->run->start <= server->drain_tick &&
           server->tick < server->drain_tick + DRAIN_RUN_TICKS;
}

static bool has_run_to_finish(const Server *server, const Member *member)
{
    if (member->room->heat.phase != PHASE_OPEN)
        return false;
    for (int seat = 0; member->team && seat < SEATS_MAX; seat++)
        if (is_finishing(server, member->team->seats[seat]))
            return true;
    return is_finishing(server, member);
}

/* Spectators stay as long as there is somebody to watch. */
static void empty_room(Server *server, const Room *room)
{
    const bool has_players = roster_count(room).players > 0;
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        const Member *member = client->view ? client->view->member : NULL;
        if (!member || member->room != room)
            continue;
        if (member->kind == MEMBER_SPECTATOR ? !has_players : !has_run_to_finish(server, member))
            drain_send_away(server, client);
    }
}

void drain_update(Server *server)
{
    if (server->drain_tick == 0 || server->tick < server->drain_tick + DRAIN_NOTICE_TICKS)
        return;
    for (size_t i = 0; room_manager_at(&server->room_manager, i); i++) {
        const Room *room = room_manager_at(&server->room_manager, i);
        if (!is_in_heat(room))
            empty_room(server, room);
    }
}

bool drain_is_over(const Server *server)
{
    if (server->drain_tick == 0 || server->joined > 0)
        return false;
    for (size_t i = 0; i < server->room_manager.room_count; i++)
        if (heat_results_are_due(server->room_manager.rooms[i]))
            return false;
    return records_health(server->records).waiting == 0;
}
