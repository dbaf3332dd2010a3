#include "client/net/connection.h"

#include "client/net/known_servers.h"
#include "shared/base/memory.h"

#include <string.h>

static const double patience_seconds = 8;

bool connection_open(Connection *connection, const Destination *destination, double now,
                     Error *error)
{
    *connection = (Connection){.destination = destination, .opened = now};
    Address address = destination->server;
    if (!bad_link_is_perfect(&destination->bad_link)) {
        connection->relay = relay_create(&destination->bad_link, address, error);
        if (!connection->relay)
            return false;
        address = relay_address(connection->relay);
    }
    connection->wire.link = link_connect(address, error);
    return connection->wire.link != NULL;
}

void connection_close(Connection *connection)
{
    link_destroy(connection->wire.link);
    relay_destroy(connection->relay);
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
              address_text(address, connection->destination->server), why);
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
    Message message = {MESSAGE_HELLO, .hello = handshake_greet(&connection->handshake)};
    message.hello.version = connection->destination->version;
    connection->answered = true;
    wire_send(&connection->wire, &message);
}

typedef struct {
    char typed[ADDRESS_TYPED_SIZE];
    Address server;
    PublicKey key;
    KeyStanding standing;
    Error warning;
} KeyCheck;

static void check_key(void *data)
{
    KeyCheck *check = data;
    check->standing = known_servers_check(check->typed, check->server, check->key, &check->warning);
}

/* The password's proof would let an impostor try guesses at leisure, so it goes only to a server
 * whose key is remembered. */
static void send_join(Connection *connection, KeyStanding standing)
{
    const Password *password = &connection->destination->password;
    if (password->set && standing != KEY_KNOWN) {
        Error why = connection->warning;
        if (standing == KEY_UNCHECKED)
            error_within(&why, "the password was not used");
        fail(connection, why.text);
        return;
    }
    if (connection->join.bot) {
        const Credential parent =
            handshake_prove_parent(&connection->handshake, &connection->destination->parent);
        wire_send(&connection->wire, &(Message){MESSAGE_PARENT, .parent = parent});
    }
    Message message = {MESSAGE_JOIN, .join = connection->join};
    if (password->set)
        handshake_add_password(&connection->handshake, password, &message.join);
    wire_send(&connection->wire, &message);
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
    const Destination *destination = connection->destination;
    connection->join = destination->join;
    if (!handshake_answer(&connection->handshake, challenge, &destination->identity,
                          &connection->join, &connection->wire.seal)) {
        fail(connection, "its signature is false: something is tampering with the connection");
        return;
    }
    connection->wire.sealed = true;
    if (destination->own_server) {
        send_join(connection, KEY_KNOWN);
        return;
    }
    KeyCheck *check = allocate(1, sizeof *check);
    *check = (KeyCheck){.server = destination->server, .key = challenge->server.key};
    memcpy(check->typed, destination->address, sizeof check->typed);
    connection->key_check = job_start(&kind, check);
}

static bool is_in_turn(const Wire *wire, MessageType type)
{
    return type == MESSAGE_FAREWELL || wire->sealed != (type == MESSAGE_CHALLENGE);
}

/* Returns whether the message is for the session. */
static bool receive(Connection *connection, const LinkEvent *event, Message *message)
{
    Wire *wire = &connection->wire;
    if (wire_receive(wire, event, message, connection->store) != REJECT_NONE ||
        !is_in_turn(wire, message->type)) {
        connection->rejected++;
        if (wire->broken)
            fail(connection, "a message was altered on its way");
        return false;
    }
    if (message->type == MESSAGE_CHALLENGE)
        answer(connection, &message->challenge);
    if (message->type == MESSAGE_FAREWELL) {
        connection->cause = (FarewellCause)message->farewell.cause;
        (connection->cause == FAREWELL_SLOW ? lose : fail)(connection, message->farewell.reason);
    }
    connection->welcomed |= message->type == MESSAGE_WELCOME;
    return connection->welcomed && !connection->failed;
}

static void check_progress(Connection *connection, double now)
{
    const uint16_t version = link_server_version(connection->wire.link);
    const double waited = now - connection->opened;
    if (version != 0 && version != PROTOCOL_VERSION) {
        connection->cause = FAREWELL_VERSION;
        fail(connection, handshake_mismatch(version, PROTOCOL_VERSION).text);
    } else if (!connection->answered && waited > patience_seconds) {
        lose(connection, version == 0 ? NO_ANSWER : "it has no connection free: try again later");
    } else if (!connection->welcomed && waited > 2 * patience_seconds) {
        lose(connection, connection->wire.sealed ? "its welcome never came: " LARGE_DATAGRAMS_LOST
                                                 : "it answers, but not as a Hawser server does");
    }
}

bool connection_poll(Connection *connection, double now, Message *message)
{
    const bool asking = link_server_version(connection->wire.link) == 0;
    relay_pump(connection->relay, now);
    for (LinkEvent event; link_poll(connection->wire.link, now, &event);) {
        if (event.kind == LINK_CONNECTED) {
            greet(connection);
        } else if (event.kind == LINK_DISCONNECTED && connection->answered) {
            if (event.timed_out)
                connection_give_up(connection);
            else
                fail(connection, "the server closed the connection");
        } else if (event.kind == LINK_RECEIVED && receive(connection, &event, message)) {
            return true;
        }
    }
    take_key_check(connection);
    if (asking && link_server_version(connection->wire.link) != 0)
        connection->opened = now;
    check_progress(connection, now);
    return false;
}

void connection_flush(Connection *connection, double now)
{
    link_flush(connection->wire.link);
    relay_pump(connection->relay, now);
}
