#include "server/usher.h"

#include "server/room/presence.h"
#include "server/room/viewer.h"
#include "shared/base/log.h"

#include <sodium.h>

/* Each move may cost a course's download. */
static const Rate switch_rate = {0.5, 5};

enum { MOVES_BYTE = sizeof(Token) - 1 };

static void send_welcome(Client *client)
{
    wire_send(&client->wire,
              &(Message){MESSAGE_WELCOME, .welcome = {client->member->badge.slot, client->token}});
}

static void send_moved(Client *client, uint32_t tick)
{
    wire_send(&client->wire,
              &(Message){MESSAGE_MOVED, .moved = {tick, client->member->kind == MEMBER_SPECTATOR}});
}

void usher_welcome(Client *client)
{
    randombytes_buf(client->token.bytes, MOVES_BYTE);
    send_welcome(client);
}

bool usher_knows_token(const Client *client, Token token)
{
    return sodium_memcmp(client->token.bytes, token.bytes, MOVES_BYTE) == 0;
}

void usher_welcome_back(Server *server, Client *client, Token token)
{
    send_welcome(client);
    if (token.bytes[MOVES_BYTE] == client->token.bytes[MOVES_BYTE])
        return;
    send_moved(client, server->tick);
    chat_greet(server, client);
}

bool usher_move(Client *client, Room *room, bool spectator, Error *error)
{
    Member *before = client->member;
    Member *member = room_admit(room, spectator ? MEMBER_SPECTATOR : MEMBER_PLAYER,
                                before->badge.name, before->badge.bot, before->key, &client->wire);
    if (!member)
        return error_set(error, "the room \"%s\" is full", room->name);
    member->parent = before->parent;
    log_line("move room=%s from=%s as=%s name=%s", room->name, before->room->name,
             spectator ? "spectator" : "player", member->badge.name);
    client->member = member;
    client->token.bytes[MOVES_BYTE]++;
    /* In this order, a client that holds the new token has heard of the move. */
    send_moved(client, before->room->tick);
    send_welcome(client);
    room_leave(before);
    return true;
}

static bool grant(Server *server, Client *client, const Switch *wish, Error *error)
{
    const Member *member = client->member;
    if (!allowance_take(&client->switches, switch_rate, server->now))
        return error_set(error, "you are switching too often: wait a moment");
    Room *room = wish->room[0] ? lobby_find(&server->lobby, wish->room, error) : member->room;
    if (!room)
        return false;
    if (room == member->room && wish->spectator == (member->kind == MEMBER_SPECTATOR))
        return error_set(error, "you are there already");
    if (!wish->spectator && server->first_onlooker_id > 0 &&
        client->id >= server->first_onlooker_id)
        return error_set(error, "this game is open only to spectators");
    if (!records_check_name(server->records, member->badge.name, member_keys(member),
                            wish->spectator, error))
        return false;
    return usher_move(client, room, wish->spectator, error);
}

static void receive_switch(Server *server, Client *client, const Switch *wish)
{
    Error error;
    if (grant(server, client, wish, &error))
        return;
    error_within(&error, "Not moved");
    chat_tell(client, error.text);
}

Rejection usher_receive(Server *server, Client *client, const Message *message)
{
    if (message->type == MESSAGE_SAY)
        presence_note(client->member);
    else if (message->type == MESSAGE_LIST)
        presence_note_menu(client->member);

    if (message->type == MESSAGE_SAY)
        chat_hear(server, client, message->say);
    else if (message->type == MESSAGE_SWITCH)
        receive_switch(server, client, &message->wish);
    else if (message->type == MESSAGE_LIST)
        client->wants_rooms = true;
    else
        return room_receive(client->member, message);
    return REJECT_NONE;
}

void usher_update(Server *server)
{
    Message message = {MESSAGE_ROOMS, .rooms = lobby_list(&server->lobby)};
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->state == CLIENT_JOINED && client->wants_rooms)
            wire_send(&client->wire, &message);
        client->wants_rooms = false;
    }
}
