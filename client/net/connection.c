#include "client/net/connection.h"

#include "client/net/known_servers.h"
#include "protocol/transport/server_query.h"
#include "protocol/transport/websocket_url.h"
#include "shared/base/memory.h"

#include <string.h>

static const double patience_seconds = 8;
static const double standstill_seconds = 1;

bool connection_open(Connection *connection, ConnectParams *params, double now, Error *error)
{
    *connection = (Connection){.params = params, .opened = now, .polled = now};
    const TransportOpener *opener = &params->opener;
    connection->peer_channel.transport =
        opener->open ? opener->open(opener->context, error)
                     : dialer_connect(params->address, &params->server, &params->bad_link, error);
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
    const ConnectParams *params = connection->params;
    const bool as_typed = params->opener.open || address_is_url(params->address);
    char address[ADDRESS_TEXT_SIZE];
    connection->failed = true;
    error_set(&connection->failure, "%s: %s",
              as_typed ? params->address : address_text(address, params->server.items[0]), why);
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

/* A server that has only protocol 1 refuses any other Hello. Every later one chooses from the
 * offer, so the offer is the client's highest, whatever the unsigned query reply said. */
static void send_hello(Connection *connection)
{
    PeerChannel *channel = &connection->peer_channel;
    const uint16_t version =
        transport_server_version(channel->transport) == 1 ? 1 : connection->params->version;
    channel->protocol = (Protocol){version, version >= 2 ? PROTOCOL_FEATURES : 0};
    connection->answered = true;
    const Hello hello = handshake_client_hello(&connection->handshake, channel->protocol);
    peer_channel_send(channel, &(Message){MESSAGE_HELLO, .hello = hello});
}

/* The slow work between the Challenge and the Join: reading the pins, and hashing the password. */
typedef struct {
    char typed[ADDRESS_TYPED_SIZE];
    Address server;
    bool own_server;
    PublicKey key;
    uint16_t version;
    Password password;
    Error warning;
    bool passed;
    Error failure;
} KeyCheck;

/* Many bots in one process share one hash. Only ordered jobs call this, so it needs no lock. */
static bool stretch_once(Password *password, PublicKey server, Error *error)
{
    static Password last;
    if (!last.set || memcmp(last.digest, password->digest, sizeof last.digest) != 0)
        last = *password;
    const bool stretched = password_stretch(&last, server, error);
    *password = last;
    return stretched;
}

/* A password's proof would let an impostor test guesses offline. So it goes only to a server whose
 * key is pinned, and never in a weaker form than that server has taken before. */
static void check_key(void *data)
{
    KeyCheck *check = data;
    const KeyStatus status = check->own_server ? KEY_KNOWN
                                               : known_servers_check(check->typed, check->server,
                                                                     check->key, &check->warning);
    check->failure = check->warning;
    const bool trusted = status == KEY_KNOWN &&
                         (check->own_server || known_servers_check_protocol(
                                                   check->key, check->version, &check->failure));
    if (!check->password.set)
        check->passed = true;
    else if (trusted)
        check->passed =
            check->version < 2 || stretch_once(&check->password, check->key, &check->failure);
    else if (status != KEY_CHANGED)
        error_within(&check->failure, "the password was not used");
}

static void send_join(Connection *connection, const Password *password)
{
    const ConnectParams *params = connection->params;
    PeerChannel *channel = &connection->peer_channel;
    /* If the server speaks more than protocol 1 after all, the query was tampered with. */
    if (channel->protocol.version == 1 && params->version > 1)
        peer_channel_send(channel,
                          &(Message){MESSAGE_FALLBACK, .highest_version = params->version});
    if (connection->join.bot && message_exists(MESSAGE_PARENT, channel->protocol)) {
        const Credential parent = handshake_prove_parent(&connection->handshake, &params->parent);
        peer_channel_send(channel, &(Message){MESSAGE_PARENT, .parent = parent});
    }
    Message message = {MESSAGE_JOIN, .join = connection->join};
    if (password->set)
        handshake_add_password(&connection->handshake, password, &message.join);
    peer_channel_send(channel, &message);
}

static void take_key_check(Connection *connection)
{
    const KeyCheck *check = job_result(connection->key_check);
    if (!check)
        return;
    if (check->warning.text[0])
        connection->warning = check->warning;
    if (check->password.stretched)
        connection->params->password = check->password;
    if (check->passed)
        send_join(connection, &check->password);
    else
        fail(connection, check->failure.text);
    job_release(&connection->key_check);
}

static void start_key_check(Connection *connection, Password password)
{
    static const JobKind kind = {check_key, .ordered = true};
    const ConnectParams *params = connection->params;
    const Transcript *transcript = &connection->handshake.transcript;
    KeyCheck *check = allocate(1, sizeof *check);
    *check = (KeyCheck){.server = params->server.items[0],
                        .own_server = params->own_server,
                        .key = transcript->server,
                        .version = transcript->chosen.version,
                        .password = password};
    memcpy(check->typed, params->address, sizeof check->typed);
    connection->key_check = job_start(&kind, check);
}

static void on_challenge(Connection *connection, const Challenge *challenge)
{
    const ConnectParams *params = connection->params;
    PeerChannel *channel = &connection->peer_channel;
    connection->join = params->join;
    if (!handshake_client_finish(&connection->handshake, challenge, &params->identity,
                                 &connection->join, &channel->cipher)) {
        fail(connection, "its signature is false: something is tampering with the connection");
        return;
    }
    channel->encrypted = true;
    channel->protocol = connection->handshake.transcript.chosen;
    const bool open = channel->protocol.version >= 2 && !challenge->has_password;
    connection->awaits_proof = params->password.set && channel->protocol.version >= 2 && !open &&
                               !key_equal(params->proven_server, challenge->server.key);
    if (open && params->password.set)
        error_set(&connection->warning, "this server has no password, so anybody may join, and it "
                                        "may not be the one that you mean");
    start_key_check(connection, open ? (Password){0} : params->password);
}

static void on_password_proof(Connection *connection, const PasswordProof *proof)
{
    ConnectParams *params = connection->params;
    if (connection->awaits_proof &&
        handshake_verify_server_proof(&connection->handshake, &params->password, proof)) {
        connection->awaits_proof = false;
        params->proven_server = connection->handshake.transcript.server;
    }
}

static void on_disconnect(Connection *connection, const Disconnect *disconnect)
{
    connection->cause = (DisconnectCause)disconnect->cause;
    if (connection->peer_channel.encrypted && !connection->awaits_proof && !connection->failed)
        connection->redirect = disconnect->redirect;
    connection->late |= connection->cause == DISCONNECT_SLOW;
    if (connection->cause == DISCONNECT_SLOW)
        lose(connection, disconnect->reason);
    else
        fail(connection, disconnect->reason);
}

static void on_welcome(Connection *connection)
{
    if (connection->awaits_proof)
        fail(connection, "it did not prove that it knows the password: another server may be "
                         "posing as the one that you mean");
    else
        connection->welcomed = true;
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
        on_challenge(connection, &message->challenge);
    else if (message->type == MESSAGE_PASSWORD_PROOF)
        on_password_proof(connection, &message->password_proof);
    else if (message->type == MESSAGE_DISCONNECT)
        on_disconnect(connection, &message->disconnect);
    else if (message->type == MESSAGE_WELCOME)
        on_welcome(connection);
    return connection->welcomed && !connection->failed;
}

static void check_progress(Connection *connection, double now)
{
    const Transport *transport = connection->peer_channel.transport;
    const uint16_t version = transport_server_version(transport);
    const double waited = now - connection->opened;
    if (version > PROTOCOL_VERSION) {
        connection->cause = DISCONNECT_VERSION;
        fail(connection, "it speaks only a later protocol version than this client: update Hawser");
    } else if (!connection->answered && waited > patience_seconds) {
        lose(connection, transport->obstacle ? transport->obstacle
                         : version == 0      ? NO_ANSWER
                                             : "it has no connection free: try again later");
    } else if (!connection->welcomed && waited > 2 * patience_seconds) {
        lose(connection, connection->peer_channel.encrypted
                             ? "its welcome never came: " LARGE_DATAGRAMS_LOST
                             : "it answers, but not as a Hawser server does");
    }
}

static void on_transport_end(Connection *connection, bool timed_out)
{
    const char *obstacle = connection->peer_channel.transport->obstacle;
    if (!connection->answered && !obstacle)
        return;
    if (!timed_out)
        fail(connection, obstacle ? obstacle : "the server closed the connection");
    else if (obstacle)
        lose(connection, obstacle);
    else
        connection_give_up(connection);
}

bool connection_poll(Connection *connection, double now, Message *message)
{
    Transport *transport = connection->peer_channel.transport;
    const bool asking = transport_server_version(transport) == 0;
    connection->late |= now - connection->polled > standstill_seconds;
    connection->polled = now;
    for (TransportEvent event; transport_poll(transport, now, &event);) {
        if (event.kind == TRANSPORT_CONNECTED) {
            send_hello(connection);
        } else if (event.kind == TRANSPORT_DISCONNECTED) {
            on_transport_end(connection, event.timed_out);
        } else if (event.kind == TRANSPORT_RECEIVED && receive(connection, &event, message)) {
            return true;
        }
    }
    take_key_check(connection);
    if (asking && transport_server_version(transport) != 0)
        connection->opened = now;
    check_progress(connection, now);
    return false;
}

void connection_flush(Connection *connection, double now)
{
    (void)now;
    transport_flush(connection->peer_channel.transport);
}
