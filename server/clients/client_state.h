/* The state machine of a client's connection. Every change of ClientState is made here.
 *
 *     FREE -> CONNECTED -> CHALLENGED -> JOINING -> JOINED <-> AWAY
 *
 * The server ends a connection by way of LEAVING. A client with no connection goes straight to
 * FREE, and so does one that closes its own. */
#pragma once

#include "server/clients/server_state.h"

/* The client must be in a room. */
Person client_person(const Client *client);

/* The transport's events. */
void client_on_connect(Server *server, Listener *listener, PeerId peer);
void client_on_disconnect(Server *server, Client *client, bool timed_out);

/* The steps of the handshake: the challenge has been sent, the Join has been verified, and a room
 * has given the client a place. */
void client_set_challenged(Client *client);
void client_set_joining(Server *server, Client *client, const Join *join, uint32_t extra_ticks);
void client_set_joined(Server *server, Client *client, ClientView *view);

/* Gives the connection of `newcomer` to `client`, which is in a room, and frees `newcomer`. Any
 * connection that `client` still had is dropped. */
void client_take_connection(Client *client, Client *newcomer);

/* Tells the client why, and closes the connection. Does nothing to one that is free or leaving. */
void client_disconnect(Server *server, Client *client, DisconnectCause cause, const char *reason);
void client_disconnect_with(Server *server, Client *client, const Disconnect *disconnect);
/* Frees the client at once, and tells it nothing. The reason is for the log. */
void client_drop(Server *server, Client *client, const char *reason);
/* Disconnects or drops the client if its deadline has passed. */
void client_check_deadline(Server *server, Client *client);
