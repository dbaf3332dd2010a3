#include "server/clients/admission.h"

#include "server/clients/chat.h"
#include "server/clients/client_state.h"
#include "server/clients/drain.h"
#include "server/clients/rate_limits.h"
#include "server/clients/reconnect.h"
#include "server/clients/room_access.h"
#include "server/clients/room_switch.h"
#include "server/clients/shared_bans.h"
#include "server/room/playable.h"
#include "shared/platform/log.h"

RejectReason admission_on_hello(Server *server, Client *client, const Message *message)
{
    const Hello *hello = &message->hello;
    if (hello->version < server->settings.min_protocol) {
        Error why;
        error_set(&why,
                  "this server needs protocol version %u or later, and your game speaks %u: update "
                  "Hawser",
                  server->settings.min_protocol, hello->version);
        client_disconnect(server, client, DISCONNECT_VERSION, why.text);
        return REJECT_NONE;
    }
    const HandshakeServer own = {&server->identity,
                                 {PROTOCOL_VERSION, PROTOCOL_FEATURES},
                                 room_access_has_passwords(server)};
    Message reply = {.type = MESSAGE_CHALLENGE};
    if (!handshake_challenge(&client->handshake, hello, own, &reply.challenge,
                             &client->peer_channel.cipher)) {
        client_disconnect(server, client, DISCONNECT_OTHER, "the key exchange failed");
        return REJECT_FORGED;
    }
    client->peer_channel.protocol = reply.challenge.chosen;
    peer_channel_send(&client->peer_channel, &reply);
    client_set_challenged(client);
    return REJECT_NONE;
}

RejectReason admission_on_fallback(Server *server, Client *client, const Message *message)
{
    if (client->peer_channel.protocol.version != 1 || message->highest_version <= 1)
        return REJECT_OUT_OF_TURN;
    client_disconnect(server, client, DISCONNECT_TAMPERED,
                      "both ends speak a later protocol than was chosen: something is tampering "
                      "with the connection");
    return REJECT_FORGED;
}

RejectReason admission_on_parent(Server *server, Client *client, const Message *message)
{
    /* A second one would only make the server check another signature. */
    if (!key_equal(client->handshake.parent, (PublicKey){0}))
        return REJECT_OUT_OF_TURN;
    if (handshake_accept_parent(&client->handshake, &message->parent))
        return REJECT_NONE;
    client_disconnect(server, client, DISCONNECT_OTHER,
                      "the signature is not that of the parent key");
    return REJECT_FORGED;
}

RejectReason admission_on_join(Server *server, Client *client, const Message *message)
{
    const Join *join = &message->join;
    if (!handshake_verify_join(&client->handshake, join)) {
        client_disconnect(server, client, DISCONNECT_OTHER, "the signature is not that of the key");
        return REJECT_FORGED;
    }
    if (client_check_ban(server, client, join->player.key))
        return REJECT_BANNED;
    if (reconnect_resume(server, client, join))
        return REJECT_NONE;
    client_set_joining(server, client, join, RECLAIM_TICKS);
    return admission_try_join(server, client);
}

/* On a server that was opened to spectators, one who names no room goes to the host's. */
static const char *room_wanted(const Server *server, const Join *join)
{
    if (join->room[0] || server->first_spectate_only_id == 0)
        return join->room;
    for (uint16_t i = 0; i < server->client_count; i++) {
        const Client *client = &server->clients[i];
        if (client->view && client->id < server->first_spectate_only_id)
            return client->view->member->room->name;
    }
    return join->room;
}

/* Gives the client a place in a room. Otherwise returns NULL, and sets `cause` and `error`. */
static ClientView *admit(Server *server, Client *client, DisconnectCause *cause, Error *error)
{
    const Join *join = &client->join;
    const MemberDef def = {.kind = join->spectator ? MEMBER_SPECTATOR : MEMBER_PLAYER,
                           .name = join->name,
                           .bot = join->bot,
                           .driver = join->driver,
                           .outfit = join->outfit,
                           .keys = {join->player.key, client->handshake.parent},
                           .protocol = client->peer_channel.protocol.version};
    if (!name_check(join->name, error)) {
        *cause = DISCONNECT_NAME;
        return NULL;
    }
    if (!join->spectator && server->first_spectate_only_id > 0) {
        *cause = DISCONNECT_OTHER;
        error_set(error, "this game is open only to spectators: watch it instead");
        return NULL;
    }
    if (!records_check_name(server->records, join->name, def.keys, join->spectator, error)) {
        *cause = DISCONNECT_NAME;
        return NULL;
    }
    const char *wanted = room_wanted(server, join);
    Room *room = wanted[0] ? room_manager_find(&server->room_manager, wanted, error)
                           : room_access_usual_room(server, client, join->spectator);
    if (!room || !playable_check_room(room, def.protocol, error)) {
        *cause = DISCONNECT_ROOM;
        return NULL;
    }
    const RoomAccess access = room_access_judge(server, client, room, join->spectator, error);
    if (access != ACCESS_GRANTED) {
        *cause = access == ACCESS_NEEDS_PASSWORD ? DISCONNECT_PASSWORD : DISCONNECT_ROOM;
        return NULL;
    }
    ClientView *view = NULL;
    if (server->joined < server->settings.max_clients)
        view = replication_join(&server->replication, room, &def, &client->peer_channel);
    if (!view) {
        *cause = DISCONNECT_FULL;
        error_set(error, "the server is full (%u clients): try again later", server->joined);
    }
    return view;
}

/* Only for a client whose own proof has been checked: see handshake_server_proof. */
static void prove_password(Client *client)
{
    const Password *password = &client->password;
    if (!password->set || !message_exists(MESSAGE_PASSWORD_PROOF, client->peer_channel.protocol))
        return;
    const PasswordProof proof = handshake_server_proof(&client->handshake, password);
    peer_channel_send(&client->peer_channel,
                      &(Message){MESSAGE_PASSWORD_PROOF, .password_proof = proof});
}

RejectReason admission_try_join(Server *server, Client *client)
{
    const Join *join = &client->join;
    if (client_check_ban(server, client, join->player.key))
        return REJECT_BANNED;
    if (!reconnect_reclaim(server, client))
        return REJECT_NONE;
    const RejectReason rejection = rate_limits_check_join(server, client, join);
    if (rejection != REJECT_NONE)
        return rejection;
    prove_password(client);
    if (server->drain_tick != 0) {
        drain_send_away(server, client);
        return REJECT_NONE;
    }
    DisconnectCause cause = DISCONNECT_OTHER;
    Error error;
    ClientView *view = admit(server, client, &cause, &error);
    if (!view) {
        client_disconnect(server, client, cause, error.text);
        return REJECT_NONE;
    }
    client_set_joined(server, client, view);
    reconnect_retake_seat(client);
    room_switch_welcome(client);
    chat_greet(server, client);
    char address[ADDRESS_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    log_line("%s room=%s address=%s key=%s name=%s", join->spectator ? "watch" : "join",
             view->member->room->name, address_text(address, client->address),
             key_text(key, join->player.key), view->member->info.name);
    return REJECT_NONE;
}
