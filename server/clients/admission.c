#include "server/clients/admission.h"

#include "server/clients/reconnect.h"
#include "server/clients/room_switch.h"
#include "shared/platform/log.h"

#include <time.h>

enum { LEAVING_TICKS = 2 * TICK_HZ };

void client_on_connect(Server *server, PeerId peer)
{
    server->clients[peer] =
        (Client){.state = CLIENT_HANDSHAKING,
                 .peer_channel = {.transport = server->transport, .peer = peer},
                 .address = transport_peer_address(server->transport, peer),
                 .deadline = server->tick + server->settings.handshake_seconds * TICK_HZ};
}

static void leave_room(Server *server, Client *client, const char *why)
{
    Member *member = client->member;
    if (!member)
        return;
    log_line("leave room=%s name=%s: %s", member->room->name, member->info.name, why);
    room_leave(member);
    client->member = NULL;
    server->joined--;
}

void client_on_disconnect(Server *server, Client *client, bool timed_out)
{
    if (timed_out && client->member) {
        reconnect_hold_place(server, client);
        return;
    }
    leave_room(server, client, "left");
    client->state = CLIENT_FREE;
}

void client_disconnect(Server *server, Client *client, DisconnectCause cause, const char *reason)
{
    if (client->state == CLIENT_FREE || client->state == CLIENT_LEAVING)
        return;
    char address[ADDRESS_TEXT_SIZE];
    if (client->state == CLIENT_HANDSHAKING)
        log_line("refuse address=%s: %s", address_text(address, client->address), reason);
    leave_room(server, client, reason);
    if (!client->peer_channel.transport) {
        client->state = CLIENT_FREE;
        return;
    }
    Message message = {MESSAGE_DISCONNECT, .disconnect = {.cause = (uint8_t)cause}};
    text_copy(message.disconnect.reason, sizeof message.disconnect.reason, reason);
    peer_channel_send(&client->peer_channel, &message);
    transport_close(server->transport, client->peer_channel.peer);
    client->state = CLIENT_LEAVING;
    client->deadline = server->tick + LEAVING_TICKS;
}

bool client_check_ban(Server *server, Client *client, PublicKey key)
{
    const time_t now = time(NULL);
    const Ban *ban = bans_match(&server->bans, key, client->address, now);
    if (ban)
        client_disconnect(server, client, DISCONNECT_BANNED, ban_notice(ban, now).text);
    return ban != NULL;
}

static RejectReason receive_hello(Server *server, Client *client, const Hello *hello)
{
    if (hello->version != PROTOCOL_VERSION) {
        client_disconnect(server, client, DISCONNECT_VERSION,
                          handshake_mismatch(PROTOCOL_VERSION, hello->version).text);
        return REJECT_NONE;
    }
    Message reply = {.type = MESSAGE_CHALLENGE};
    if (!handshake_challenge(&client->handshake, hello, &server->identity, &reply.challenge,
                             &client->peer_channel.cipher)) {
        client_disconnect(server, client, DISCONNECT_OTHER, "the key exchange failed");
        return REJECT_FORGED;
    }
    peer_channel_send(&client->peer_channel, &reply);
    client->peer_channel.encrypted = true;
    return REJECT_NONE;
}

/* An onlooker who names no room has come to see whoever opened the server. */
static const char *room_wanted(const Server *server, const Join *join)
{
    if (join->room[0] || server->first_spectate_only_id == 0)
        return join->room;
    for (uint16_t i = 0; i < server->client_count; i++) {
        const Client *client = &server->clients[i];
        if (client->state == CLIENT_JOINED && client->id < server->first_spectate_only_id)
            return client->member->room->name;
    }
    return join->room;
}

/* Sets `client->member`, or returns why not. */
static DisconnectCause admit(Server *server, Client *client, const Join *join, Error *error)
{
    if (!name_check(join->name, error))
        return DISCONNECT_NAME;
    if (!join->spectator && server->first_spectate_only_id > 0) {
        error_set(error, "this game is open only to spectators: watch it instead");
        return DISCONNECT_OTHER;
    }
    const PlayerKeys keys = {join->player.key, client->handshake.parent};
    if (!records_check_name(server->records, join->name, keys, join->spectator, error))
        return DISCONNECT_NAME;
    Room *room = room_manager_find(&server->room_manager, room_wanted(server, join), error);
    if (!room)
        return DISCONNECT_ROOM;
    if (server->joined < server->settings.max_clients)
        client->member = room_admit(room, join->spectator ? MEMBER_SPECTATOR : MEMBER_PLAYER,
                                    join->name, join->bot, join->player.key, &client->peer_channel);
    error_set(error, "the server is full (%u clients): try again later", server->joined);
    return DISCONNECT_FULL;
}

static RejectReason try_held_join(Server *server, Client *client)
{
    const Join *join = &client->held_join;
    if (client_check_ban(server, client, join->player.key))
        return REJECT_BANNED;
    if (!reconnect_reclaim(server, join, client->held_since))
        return REJECT_NONE;
    const RejectReason rejection = rate_limits_check_join(server, client, join);
    if (rejection != REJECT_NONE)
        return rejection;
    Error error;
    const DisconnectCause cause = admit(server, client, join, &error);
    if (!client->member) {
        client_disconnect(server, client, cause, error.text);
        return REJECT_NONE;
    }
    client->member->parent = client->handshake.parent;
    client->folded_name = name_fold(join->name);
    client->state = CLIENT_JOINED;
    client->id = ++server->last_client_id;
    server->joined++;
    room_switch_welcome(client);
    chat_greet(server, client);
    char address[ADDRESS_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    log_line("%s room=%s address=%s key=%s name=%s", join->spectator ? "watch" : "join",
             client->member->room->name, address_text(address, client->address),
             key_text(key, join->player.key), client->member->info.name);
    return REJECT_NONE;
}

static RejectReason receive_join(Server *server, Client *client, const Join *join)
{
    if (!handshake_verify_join(&client->handshake, join)) {
        client_disconnect(server, client, DISCONNECT_OTHER, "the signature is not that of the key");
        return REJECT_FORGED;
    }
    if (client_check_ban(server, client, join->player.key))
        return REJECT_BANNED;
    if (reconnect_resume(server, client, join))
        return REJECT_NONE;
    client->held_join = *join;
    client->held_since = server->tick;
    client->deadline += RECLAIM_TICKS;
    return try_held_join(server, client);
}

/* A second one would only cost another check of a signature. */
static RejectReason receive_parent(Server *server, Client *client, const Credential *parent)
{
    if (!key_equal(client->handshake.parent, (PublicKey){0}))
        return REJECT_OUT_OF_TURN;
    if (handshake_accept_parent(&client->handshake, parent))
        return REJECT_NONE;
    client_disconnect(server, client, DISCONNECT_OTHER,
                      "the signature is not that of the parent key");
    return REJECT_FORGED;
}

RejectReason admission_receive(Server *server, Client *client, const Message *message)
{
    if (message->type == MESSAGE_HELLO && !client->peer_channel.encrypted)
        return receive_hello(server, client, &message->hello);
    if (message->type == MESSAGE_PARENT && client->peer_channel.encrypted &&
        client->held_since == 0)
        return receive_parent(server, client, &message->parent);
    if (message->type == MESSAGE_JOIN && client->peer_channel.encrypted && client->held_since == 0)
        return receive_join(server, client, &message->join);
    return REJECT_OUT_OF_TURN;
}

void clients_expire(Server *server)
{
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->state == CLIENT_JOINED && client->peer_channel.transport)
            server->rejected[rate_limits_check_backlog(server, client)]++;
        if (client->state == CLIENT_HANDSHAKING && client->held_since != 0)
            server->rejected[try_held_join(server, client)]++;
        if (server->tick < client->deadline)
            continue;
        if (client->state == CLIENT_HANDSHAKING) {
            server->rejected[REJECT_SLOW_HANDSHAKE]++;
            client_disconnect(server, client, DISCONNECT_SLOW, "the handshake took too long");
        } else if (client->state == CLIENT_LEAVING) {
            transport_drop(server->transport, client->peer_channel.peer);
            client->state = CLIENT_FREE;
        } else if (client->state == CLIENT_JOINED && !client->peer_channel.transport) {
            client_disconnect(server, client, DISCONNECT_OTHER, "timed out");
        }
    }
}
