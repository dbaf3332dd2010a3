#include "server/door.h"

#include "server/absence.h"
#include "server/usher.h"
#include "shared/base/log.h"

#include <time.h>

enum { LEAVING_TICKS = 2 * TICK_HZ };

void door_connected(Server *server, PeerId peer)
{
    server->clients[peer] =
        (Client){.state = CLIENT_GREETING,
                 .wire = {.link = server->link, .peer = peer},
                 .address = link_peer_address(server->link, peer),
                 .deadline = server->tick + server->settings.handshake_seconds * TICK_HZ};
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
    if (timed_out && client->member) {
        absence_begin(server, client);
        return;
    }
    leave_room(server, client, "left");
    client->state = CLIENT_ABSENT;
}

void door_dismiss(Server *server, Client *client, FarewellCause cause, const char *reason)
{
    if (client->state == CLIENT_ABSENT || client->state == CLIENT_LEAVING)
        return;
    char address[ADDRESS_TEXT_SIZE];
    if (client->state == CLIENT_GREETING)
        log_line("refuse address=%s: %s", address_text(address, client->address), reason);
    leave_room(server, client, reason);
    if (!client->wire.link) {
        client->state = CLIENT_ABSENT;
        return;
    }
    Message message = {MESSAGE_FAREWELL, .farewell = {.cause = (uint8_t)cause}};
    text_copy(message.farewell.reason, sizeof message.farewell.reason, reason);
    wire_send(&client->wire, &message);
    link_close(server->link, client->wire.peer);
    client->state = CLIENT_LEAVING;
    client->deadline = server->tick + LEAVING_TICKS;
}

bool door_bar(Server *server, Client *client, PublicKey key)
{
    const time_t now = time(NULL);
    const Ban *ban = bans_match(&server->bans, key, client->address, now);
    if (ban)
        door_dismiss(server, client, FAREWELL_BANNED, ban_notice(ban, now).text);
    return ban != NULL;
}

static Rejection receive_hello(Server *server, Client *client, const Hello *hello)
{
    if (hello->version != PROTOCOL_VERSION) {
        door_dismiss(server, client, FAREWELL_VERSION,
                     handshake_mismatch(PROTOCOL_VERSION, hello->version).text);
        return REJECT_NONE;
    }
    Message reply = {.type = MESSAGE_CHALLENGE};
    if (!handshake_challenge(&client->handshake, hello, &server->identity, &reply.challenge,
                             &client->wire.seal)) {
        door_dismiss(server, client, FAREWELL_OTHER, "the key exchange failed");
        return REJECT_FORGED;
    }
    wire_send(&client->wire, &reply);
    client->wire.sealed = true;
    return REJECT_NONE;
}

/* An onlooker who names no room has come to see whoever opened the server. */
static const char *room_wanted(const Server *server, const Join *join)
{
    if (join->room[0] || server->first_onlooker_id == 0)
        return join->room;
    for (uint16_t i = 0; i < server->client_count; i++) {
        const Client *client = &server->clients[i];
        if (client->state == CLIENT_JOINED && client->id < server->first_onlooker_id)
            return client->member->room->name;
    }
    return join->room;
}

/* Sets `client->member`, or returns why not. */
static FarewellCause admit(Server *server, Client *client, const Join *join, Error *error)
{
    if (!name_check(join->name, error))
        return FAREWELL_NAME;
    if (!join->spectator && server->first_onlooker_id > 0) {
        error_set(error, "this game is open only to spectators: watch it instead");
        return FAREWELL_OTHER;
    }
    const PlayerKeys keys = {join->player.key, client->handshake.parent};
    if (!records_check_name(server->records, join->name, keys, join->spectator, error))
        return FAREWELL_NAME;
    Room *room = lobby_find(&server->lobby, room_wanted(server, join), error);
    if (!room)
        return FAREWELL_ROOM;
    if (server->joined < server->settings.max_clients)
        client->member = room_admit(room, join->spectator ? MEMBER_SPECTATOR : MEMBER_PLAYER,
                                    join->name, join->bot, join->player.key, &client->wire);
    error_set(error, "the server is full (%u clients): try again later", server->joined);
    return FAREWELL_FULL;
}

static Rejection try_held_join(Server *server, Client *client)
{
    const Join *join = &client->held_join;
    if (door_bar(server, client, join->player.key))
        return REJECT_BANNED;
    if (!absence_reclaim(server, join, client->held_since))
        return REJECT_NONE;
    const Rejection rejection = guard_join(server, client, join);
    if (rejection != REJECT_NONE)
        return rejection;
    Error error;
    const FarewellCause cause = admit(server, client, join, &error);
    if (!client->member) {
        door_dismiss(server, client, cause, error.text);
        return REJECT_NONE;
    }
    client->member->parent = client->handshake.parent;
    client->folded_name = name_fold(join->name);
    client->state = CLIENT_JOINED;
    client->id = ++server->last_client_id;
    server->joined++;
    usher_welcome(client);
    chat_greet(server, client);
    char address[ADDRESS_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    log_line("%s room=%s address=%s key=%s name=%s", join->spectator ? "watch" : "join",
             client->member->room->name, address_text(address, client->address),
             key_text(key, join->player.key), client->member->badge.name);
    return REJECT_NONE;
}

static Rejection receive_join(Server *server, Client *client, const Join *join)
{
    if (!handshake_proves(&client->handshake, join)) {
        door_dismiss(server, client, FAREWELL_OTHER, "the signature is not that of the key");
        return REJECT_FORGED;
    }
    if (door_bar(server, client, join->player.key))
        return REJECT_BANNED;
    if (absence_end(server, client, join))
        return REJECT_NONE;
    client->held_join = *join;
    client->held_since = server->tick;
    client->deadline += RECLAIM_TICKS;
    return try_held_join(server, client);
}

/* A second one would only cost another check of a signature. */
static Rejection receive_parent(Server *server, Client *client, const Credential *parent)
{
    if (!key_equal(client->handshake.parent, (PublicKey){0}))
        return REJECT_OUT_OF_TURN;
    if (handshake_accept_parent(&client->handshake, parent))
        return REJECT_NONE;
    door_dismiss(server, client, FAREWELL_OTHER, "the signature is not that of the parent key");
    return REJECT_FORGED;
}

Rejection door_receive(Server *server, Client *client, const Message *message)
{
    if (message->type == MESSAGE_HELLO && !client->wire.sealed)
        return receive_hello(server, client, &message->hello);
    if (message->type == MESSAGE_PARENT && client->wire.sealed && client->held_since == 0)
        return receive_parent(server, client, &message->parent);
    if (message->type == MESSAGE_JOIN && client->wire.sealed && client->held_since == 0)
        return receive_join(server, client, &message->join);
    return REJECT_OUT_OF_TURN;
}

void door_sweep(Server *server)
{
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->state == CLIENT_JOINED && client->wire.link)
            server->rejected[guard_backlog(server, client)]++;
        if (client->state == CLIENT_GREETING && client->held_since != 0)
            server->rejected[try_held_join(server, client)]++;
        if (server->tick < client->deadline)
            continue;
        if (client->state == CLIENT_GREETING) {
            server->rejected[REJECT_SLOW_HANDSHAKE]++;
            door_dismiss(server, client, FAREWELL_SLOW, "the handshake took too long");
        } else if (client->state == CLIENT_LEAVING) {
            link_drop(server->link, client->wire.peer);
            client->state = CLIENT_ABSENT;
        } else if (client->state == CLIENT_JOINED && !client->wire.link) {
            door_dismiss(server, client, FAREWELL_OTHER, "timed out");
        }
    }
}
