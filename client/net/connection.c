#include "client/net/connection.h"

#include "client/net/known_servers.h"
#include "shared/base/memory.h"

#include <string.h>

static const double patience_seconds = 8;

bool connection_open(Connection *connection, const ConnectParams *params, double now, Error *error)
{
    *connection = (Connection){.params = params, .opened = now};
    const TransportOpener *opener = &params->opener;
    connection->peer_channel.transport =
        opener->open ? opener->open(opener->context, error)
                     : transport_connect(params->server, &params->bad_link, error);
    return connection->peer_channel.transport != NULL;
}

void connection_close(Connection *connection)
{
    transport_destroy(connection->peer_channel.transport);
    job_release(&connection->key_check);
    *connection = (Connection){0};
}

static void fail(Connection *connection, const char *why)
{
    if (connection->failed)
        return;
    char address[ADDRESS_TEXT_SIZE];
    connection->failed = true;
    error_set(&connection->failure, "%s: %s",
              connection->params->opener.open ? connection->params->address
                                              : address_text(address, connection->params->server),
              why);
}

static void lose(Connection *connection, const char *why)
{
    connection->lost |= !connection->failed;
    fail(connection, why);
}

void connection_give_up(Connection *connection)
{
    lose(connection, "the connection was lost: the server stopped answering");
}

static void greet(Connection *connection)
{
    Message message = {MESSAGE_HELLO, .hello = handshake_client_hello(&connection->handshake)};
    message.hello.version = connection->params->version;
    connection->answered = true;
    peer_channel_send(&connection->peer_channel, &message);
}

typedef struct {
    char typed[ADDRESS_TYPED_SIZE];
    Address server;
    PublicKey key;
    KeyStatus standing;
    Error warning;
} KeyCheck;

static void check_key(void *data)
{
    KeyCheck *check = data;
    check->standing = known_servers_check(check->typed, check->server, check->key, &check->warning);
}

/* The password's proof would let an impostor try guesses at leisure, so it goes only to a server
 * whose key is remembered. */
static void send_join(Connection *connection, KeyStatus standing)
{
    const Password *password = &connection->params->password;
    if (password->set && standing != KEY_KNOWN) {
        Error why = connection->warning;
        if (standing == KEY_UNCHECKED)
            error_within(&why, "the password was not used");
        fail(connection, why.text);
        return;
    }
    if (connection->join.bot) {
        const Credential parent =
            handshake_prove_parent(&connection->handshake, &connection->params->parent);
        peer_channel_send(&connection->peer_channel, &(Message){MESSAGE_PARENT, .parent = parent});
    }
    Message message = {MESSAGE_JOIN, .join = connection->join};
    if (password->set)
        handshake_add_password(&connection->handshake, password, &message.join);
    peer_channel_send(&connection->peer_channel, &message);
}

static void take_key_check(Connection *connection)
{
    const KeyCheck *check = job_result(connection->key_check);
    if (!check)
        return;
    connection->warning = check->warning;
    send_join(connection, check->standing);
    job_release(&connection->key_check);
}

static void answer(Connection *connection, const Challenge *challenge)
{
    static const JobKind kind = {check_key, .ordered = true};
    const ConnectParams *params = connection->params;
    connection->join = params->join;
    if (!handshake_client_finish(&connection->handshake, challenge, &params->identity,
                                 &connection->join, &connection->peer_channel.cipher)) {
        fail(connection, "its signature is false: something is tampering with the connection");
        return;
    }
    connection->peer_channel.encrypted = true;
    if (params->own_server) {
        send_join(connection, KEY_KNOWN);
        return;
    }
    KeyCheck *check = allocate(1, sizeof *check);
    *check = (KeyCheck){.server = params->server, .key = challenge->server.key};
    memcpy(check->typed, params->address, sizeof check->typed);
    connection->key_check = job_start(&kind, check);
}

static bool is_in_turn(const PeerChannel *peer_channel, MessageType type)
{
    return type == MESSAGE_DISCONNECT || peer_channel->encrypted != (type == MESSAGE_CHALLENGE);
}

/* Returns whether the message is for the session. */
static bool receive(Connection *connection, const TransportEvent *event, Message *message)
{
    PeerChannel *peer_channel = &connection->peer_channel;
    if (peer_channel_receive(peer_channel, event, message, connection->store) != REJECT_NONE ||
        !is_in_turn(peer_channel, message->type)) {
        connection->rejected++;
        if (peer_channel->broken)
            fail(connection, "a message was altered on its way");
        return false;
    }
    if (message->type == MESSAGE_CHALLENGE)
        answer(connection, &message->challenge);
    if (message->type == MESSAGE_DISCONNECT) {
        connection->cause = (DisconnectCause)message->disconnect.cause;
        (connection->cause == DISCONNECT_SLOW ? lose : fail)(connection,
                                                             message->disconnect.reason);
    }
    connection->welcomed |= message->type == MESSAGE_WELCOME;
    return connection->welcomed && !connection->failed;
}

static void check_progress(Connection *connection, double now)
{
    const uint16_t version = transport_server_version(connection->peer_channel.transport);
    const double waited = now - connection->opened;
    if (version != 0 && version != PROTOCOL_VERSION) {
        connection->cause = DISCONNECT_VERSION;
        fail(connection, handshake_mismatch(version, PROTOCOL_VERSION).text);
    } else if (!connection->answered && waited > patience_seconds) {
        lose(connection, version == 0 ? NO_ANSWER : "it has no connection free: try again later");
    } else if (!connection->welcomed && waited > 2 * patience_seconds) {
        lose(connection, connection->peer_channel.encrypted
                             ? "its welcome never came: " LARGE_DATAGRAMS_LOST
                             : "it answers, but not as a Hawser server does");
    }
}

bool connection_poll(Connection *connection, double now, Message *message)
{
    const bool asking = transport_server_version(connection->peer_channel.transport) == 0;
    for (TransportEvent event; transport_poll(connection->peer_channel.transport, now, &event);) {
        if (event.kind == TRANSPORT_CONNECTED) {
            greet(connection);
        } else if (event.kind == TRANSPORT_DISCONNECTED && connection->answered) {
            if (event.timed_out)
                connection_give_up(connection);
            else
                fail(connection, "the server closed the connection");
        } else if (event.kind == TRANSPORT_RECEIVED && receive(connection, &event, message)) {
            return true;
        }
    }
    take_key_check(connection);
    if (asking && transport_server_version(connection->peer_channel.transport) != 0)
        connection->opened = now;
    check_progress(connection, now);
    return false;
}

void connection_flush(Connection *connection, double now)
{
    (void)now;
    transport_flush(connection->peer_channel.transport);
}
