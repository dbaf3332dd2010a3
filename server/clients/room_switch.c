#include "server/clients/room_switch.h"

#include "server/clients/chat.h"
#include "server/clients/room_access.h"
#include "server/room/playable.h"
#include "server/room/presence.h"
#include "shared/platform/log.h"

#include <sodium.h>

/* A move may cost a course's download. */
static const Rate switch_rate = {0.5, 5};

enum { MOVES_BYTE = sizeof(ResumeToken) - 1 };

static void send_welcome(Client *client)
{
    peer_channel_send(
        &client->peer_channel,
        &(Message){MESSAGE_WELCOME, .welcome = {client->view->member->info.slot, client->token}});
}

static void send_room_changed(Client *client, uint32_t tick)
{
    peer_channel_send(&client->peer_channel,
                      &(Message){MESSAGE_ROOM_CHANGED,
                                 .moved = {tick, client->view->member->kind == MEMBER_SPECTATOR}});
}

void room_switch_welcome(Client *client)
{
    randombytes_buf(client->token.bytes, MOVES_BYTE);
    send_welcome(client);
}

bool room_switch_knows_token(const Client *client, ResumeToken token)
{
    return sodium_memcmp(client->token.bytes, token.bytes, MOVES_BYTE) == 0;
}

void room_switch_welcome_back(Server *server, Client *client, ResumeToken token)
{
    send_welcome(client);
    if (token.bytes[MOVES_BYTE] == client->token.bytes[MOVES_BYTE])
        return;
    send_room_changed(client, server->tick);
    chat_greet(server, client);
}

bool room_switch_move(Server *server, Client *client, Room *room, bool spectator, Error *error)
{
    ClientView *old_view = client->view;
    const Member *old = old_view->member;
    const MemberDef def = {.kind = spectator ? MEMBER_SPECTATOR : MEMBER_PLAYER,
                           .name = old->info.name,
                           .bot = old->info.bot,
                           .driver = old->driver,
                           .outfit = old->info.outfit,
                           .keys = old->keys,
                           .protocol = old->protocol};
    ClientView *view = replication_join(&server->replication, room, &def, &client->peer_channel);
    if (!view)
        return error_set(error, "the room \"%s\" is full", room->name);
    if (client->state == CLIENT_AWAY)
        replication_suspend(view);
    log_line("move room=%s from=%s as=%s name=%s", room->name, old->room->name,
             spectator ? "spectator" : "player", view->member->info.name);
    client->view = view;
    client->token.bytes[MOVES_BYTE]++;
    /* In this order, a client that holds the new token has heard of the move. */
    send_room_changed(client, old->room->tick);
    send_welcome(client);
    replication_leave(&server->replication, old_view);
    return true;
}

/* A password is proved only in a handshake, so the client has to join afresh with it. */
static void ask_for_password(Client *client, const Room *room, bool spectator)
{
    Message message = {MESSAGE_PASSWORD_NEEDED, .room_switch = {.spectator = spectator}};
    text_copy(message.room_switch.room, NAME_SIZE, room->name);
    if (message_exists(message.type, client->peer_channel.protocol))
        peer_channel_send(&client->peer_channel, &message);
}

static bool try_switch(Server *server, Client *client, const RoomSwitch *room_switch, Error *error)
{
    const Member *member = client->view->member;
    if (!rate_limiter_take(&client->switches, switch_rate, server->now))
        return error_set(error, "you are switching too often: wait a moment");
    Room *room = room_switch->room[0]
                     ? room_manager_find(&server->room_manager, room_switch->room, error)
                     : member->room;
    if (!room || !playable_check_room(room, member->protocol, error))
        return false;
    if (room == member->room && room_switch->spectator == (member->kind == MEMBER_SPECTATOR))
        return error_set(error, "you are there already");
    if (!room_switch->spectator && server->first_spectate_only_id > 0 &&
        client->id >= server->first_spectate_only_id)
        return error_set(error, "this game is open only to spectators");
    if (!records_check_name(server->records, member->info.name, member->keys,
                            room_switch->spectator, error))
        return false;
    const RoomAccess access =
        room_access_judge(server, client, room, room_switch->spectator, error);
    if (access == ACCESS_NEEDS_PASSWORD)
        ask_for_password(client, room, room_switch->spectator);
    return access == ACCESS_GRANTED &&
           room_switch_move(server, client, room, room_switch->spectator, error);
}

RejectReason room_switch_on_switch(Server *server, Client *client, const Message *message)
{
    Error error;
    if (!try_switch(server, client, &message->room_switch, &error)) {
        error_within(&error, "Not moved");
        chat_tell(client, error.text);
    }
    return REJECT_NONE;
}

RejectReason room_switch_on_list(Server *server, Client *client, const Message *message)
{
    (void)server;
    (void)message;
    presence_note_menu(client->view->member);
    client->wants_rooms = true;
    return REJECT_NONE;
}

static void send_list(Client *client, const RoomList *all)
{
    Message message = {.type = MESSAGE_ROOMS};
    for (int i = 0; i < all->count; i++)
        if (client->peer_channel.protocol.version >= all->rooms[i].min_protocol)
            message.rooms.rooms[message.rooms.count++] = all->rooms[i];
    peer_channel_send(&client->peer_channel, &message);
}

void room_switch_send_lists(Server *server)
{
    const RoomList all = room_manager_list(&server->room_manager);
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->state == CLIENT_JOINED && client->wants_rooms)
            send_list(client, &all);
        client->wants_rooms = false;
    }
}
