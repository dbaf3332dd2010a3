#include "server/clients/room_switch.h"

#include "server/replication/client_view.h"
#include "server/room/presence.h"
#include "shared/platform/log.h"

#include <sodium.h>

/* Each move may cost a course's download. */
static const Rate switch_rate = {0.5, 5};

enum { MOVES_BYTE = sizeof(ResumeToken) - 1 };

static void send_welcome(Client *client)
{
    peer_channel_send(
        &client->peer_channel,
        &(Message){MESSAGE_WELCOME, .welcome = {client->member->info.slot, client->token}});
}

static void send_moved(Client *client, uint32_t tick)
{
    peer_channel_send(&client->peer_channel,
                      &(Message){MESSAGE_ROOM_CHANGED,
                                 .moved = {tick, client->member->kind == MEMBER_SPECTATOR}});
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
    send_moved(client, server->tick);
    chat_greet(server, client);
}

bool room_switch_move(Client *client, Room *room, bool spectator, Error *error)
{
    Member *before = client->member;
    Member *member =
        room_admit(room, spectator ? MEMBER_SPECTATOR : MEMBER_PLAYER, before->info.name,
                   before->info.bot, before->key, &client->peer_channel);
    if (!member)
        return error_set(error, "the room \"%s\" is full", room->name);
    member->parent = before->parent;
    log_line("move room=%s from=%s as=%s name=%s", room->name, before->room->name,
             spectator ? "spectator" : "player", member->info.name);
    client->member = member;
    client->token.bytes[MOVES_BYTE]++;
    /* In this order, a client that holds the new token has heard of the move. */
    send_moved(client, before->room->tick);
    send_welcome(client);
    room_leave(before);
    return true;
}

static bool grant(Server *server, Client *client, const RoomSwitch *room_switch, Error *error)
{
    const Member *member = client->member;
    if (!rate_limiter_take(&client->switches, switch_rate, server->now))
        return error_set(error, "you are switching too often: wait a moment");
    Room *room = room_switch->room[0]
                     ? room_manager_find(&server->room_manager, room_switch->room, error)
                     : member->room;
    if (!room)
        return false;
    if (room == member->room && room_switch->spectator == (member->kind == MEMBER_SPECTATOR))
        return error_set(error, "you are there already");
    if (!room_switch->spectator && server->first_spectate_only_id > 0 &&
        client->id >= server->first_spectate_only_id)
        return error_set(error, "this game is open only to spectators");
    if (!records_check_name(server->records, member->info.name, member_keys(member),
                            room_switch->spectator, error))
        return false;
    return room_switch_move(client, room, room_switch->spectator, error);
}

static void receive_switch(Server *server, Client *client, const RoomSwitch *room_switch)
{
    Error error;
    if (grant(server, client, room_switch, &error))
        return;
    error_within(&error, "Not moved");
    chat_tell(client, error.text);
}

RejectReason room_switch_receive(Server *server, Client *client, const Message *message)
{
    if (message->type == MESSAGE_SAY)
        presence_note(client->member);
    else if (message->type == MESSAGE_LIST)
        presence_note_menu(client->member);

    if (message->type == MESSAGE_SAY)
        chat_hear(server, client, message->say);
    else if (message->type == MESSAGE_SWITCH)
        receive_switch(server, client, &message->room_switch);
    else if (message->type == MESSAGE_LIST)
        client->wants_rooms = true;
    else
        return room_receive(client->member, message);
    return REJECT_NONE;
}

void room_switch_update(Server *server)
{
    Message message = {MESSAGE_ROOMS, .rooms = room_manager_list(&server->room_manager)};
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->state == CLIENT_JOINED && client->wants_rooms)
            peer_channel_send(&client->peer_channel, &message);
        client->wants_rooms = false;
    }
}
