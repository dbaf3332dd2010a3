/* How clients come and go. */
#pragma once

#include "server/server.h"

void door_connected(Server *server, PeerId peer);
void door_disconnected(Server *server, Client *client, bool timed_out);

/* A message from a client that has not joined yet. */
Rejection door_receive(Server *server, Client *client, const Message *message);

/* Tells the client why, and closes the connection. Does nothing to one already gone or going. */
void door_dismiss(Server *server, Client *client, FarewellCause cause, const char *reason);

/* Dismisses the client if its key or its address is banned, and says whether it did. */
bool door_bar(Server *server, Client *client, PublicKey key);

/* Answers the joins that were held, and drops those who take too long to greet, read or leave. */
void door_sweep(Server *server);
