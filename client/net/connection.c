#include "client/net/connection.h"

#include "client/net/known_servers.h"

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

static void answer(Connection *connection, const Challenge *challenge)
{
    const Destination *destination = connection->destination;
    Message message = {MESSAGE_JOIN, .join = destination->join};
    if (!handshake_answer(&connection->handshake, challenge, &destination->identity, &message.join,
                          &connection->wire.seal)) {
        fail(connection, "its signature is false: something is tampering with the connection");
        return;
    }
    const bool changed =
        !destination->own_server &&
        known_servers_check(destination->address, destination->server.port, challenge->server.key,
                            &connection->warning) == KEY_CHANGED;
    if (destination->password.set) {
        /* The proof would let an impostor try guesses at leisure. */
        if (changed) {
            fail(connection, connection->warning.text);
            return;
        }
        handshake_add_password(&connection->handshake, &destination->password, &message.join);
    }
    connection->wire.sealed = true;
    wire_send(&connection->wire, &message);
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
        lose(connection, "it answers, but not as a Hawser server does");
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
