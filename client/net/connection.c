#include "client/net/connection.h"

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
    connection->wire.link = link_connect(address, now, error);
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

/* Returns whether the message is for the session. */
static bool receive(Connection *connection, const LinkEvent *event, Message *message)
{
    if (wire_receive(&connection->wire, event, message) != REJECT_NONE) {
        connection->rejected++;
        return false;
    }
    if (message->type == MESSAGE_FAREWELL)
        fail(connection, message->farewell.reason);
    connection->welcomed |= message->type == MESSAGE_WELCOME;
    return connection->welcomed && !connection->failed;
}

bool connection_poll(Connection *connection, double now, Message *message)
{
    relay_pump(connection->relay, now);
    for (LinkEvent event; link_poll(connection->wire.link, now, &event);) {
        if (event.kind == LINK_CONNECTED) {
            connection->answered = true;
            wire_send(&connection->wire,
                      &(Message){MESSAGE_HELLO, .hello = connection->destination->hello});
        } else if (event.kind == LINK_DISCONNECTED && connection->answered) {
            fail(connection, event.timed_out
                                 ? "the connection was lost: the server stopped answering"
                                 : "the server closed the connection");
        } else if (event.kind == LINK_RECEIVED && receive(connection, &event, message)) {
            return true;
        }
    }
    if (!connection->answered && now - connection->opened > patience_seconds)
        fail(connection, "no answer: check that a server runs there and that its UDP port is open");
    else if (!connection->welcomed && now - connection->opened > 2 * patience_seconds)
        fail(connection, "it answers, but not as a Hawser server does");
    return false;
}

void connection_flush(Connection *connection, double now)
{
    link_flush(connection->wire.link);
    relay_pump(connection->relay, now);
}
