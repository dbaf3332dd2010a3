#include "server/door.h"

#include "shared/base/log.h"

enum { GREETING_TICKS = 8 * TICK_HZ, LEAVING_TICKS = 2 * TICK_HZ };

void door_connected(Server *server, PeerId peer)
{
    server->clients[peer] = (Client){.state = CLIENT_GREETING,
                                     .wire = {server->link, peer},
                                     .deadline = server->tick + GREETING_TICKS};
}

static void leave_room(Server *server, Client *client, const char *why)
{
    Member *member = client->member;
    if (!member)
        return;
    log_line("leave room=%s name=%s: %s", member->room->name, member->badge.name, why);
    room_leave(member);
    client->member = NULL;
    server->joined--;
}

void door_disconnected(Server *server, Client *client, bool timed_out)
{
    leave_room(server, client, timed_out ? "timed out" : "left");
    client->state = CLIENT_ABSENT;
}

void door_dismiss(Server *server, Client *client, FarewellCause cause, const char *reason)
{
    if (client->state == CLIENT_ABSENT || client->state == CLIENT_LEAVING)
        return;
    char address[ADDRESS_TEXT_SIZE];
    if (client->state == CLIENT_GREETING)
        log_line("refuse address=%s: %s",
                 address_text(address, link_peer_address(server->link, client->wire.peer)), reason);
    leave_room(server, client, reason);
    Message message = {MESSAGE_FAREWELL, .farewell = {.cause = (uint8_t)cause}};
    text_copy(message.farewell.reason, sizeof message.farewell.reason, reason);
    wire_send(&client->wire, &message);
    link_close(server->link, client->wire.peer);
    client->state = CLIENT_LEAVING;
    client->deadline = server->tick + LEAVING_TICKS;
}

/* Sets `client->member`, or returns why not. */
static FarewellCause admit(Server *server, Client *client, const Hello *hello, Error *error)
{
    if (hello->version != PROTOCOL_VERSION) {
        error_set(error,
                  "the server speaks protocol version %d and this client %d: update the older",
                  PROTOCOL_VERSION, hello->version);
        return FAREWELL_VERSION;
    }
    if (!name_check(hello->name, error))
        return FAREWELL_NAME;
    Room *room = lobby_find(&server->lobby, hello->room, error);
    if (!room)
        return FAREWELL_ROOM;
    if (server->joined < server->settings.max_clients)
        client->member = room_join(room, hello->spectator ? MEMBER_SPECTATOR : MEMBER_PLAYER,
                                   hello->name, hello->bot, &client->wire);
    error_set(error, "the server is full (%u clients): try again later", server->joined);
    return FAREWELL_FULL;
}

Rejection door_receive(Server *server, Client *client, const Message *message)
{
    if (message->type != MESSAGE_HELLO)
        return REJECT_OUT_OF_TURN;
    Error error;
    const FarewellCause cause = admit(server, client, &message->hello, &error);
    if (!client->member) {
        door_dismiss(server, client, cause, error.text);
        return REJECT_NONE;
    }
    client->state = CLIENT_JOINED;
    server->joined++;
    char address[ADDRESS_TEXT_SIZE];
    log_line("%s room=%s address=%s name=%s", message->hello.spectator ? "watch" : "join",
             client->member->room->name,
             address_text(address, link_peer_address(server->link, client->wire.peer)),
             client->member->badge.name);
    return REJECT_NONE;
}

void door_sweep(Server *server)
{
    for (PeerId peer = 0; peer < server->peer_count; peer++) {
        Client *client = &server->clients[peer];
        if (server->tick < client->deadline)
            continue;
        if (client->state == CLIENT_GREETING) {
            door_dismiss(server, client, FAREWELL_OTHER, "the handshake took too long");
        } else if (client->state == CLIENT_LEAVING) {
            link_drop(server->link, peer);
            client->state = CLIENT_ABSENT;
        }
    }
}
