/* How clients come and go. */
#pragma once

#include "server/server.h"

void client_on_connect(Server *server, PeerId peer);
void client_on_disconnect(Server *server, Client *client, bool timed_out);

/* A message from a client that has not joined yet. */
RejectReason admission_receive(Server *server, Client *client, const Message *message);

/* Tells the client why, and closes the connection. Does nothing to one already gone or going. */
void client_disconnect(Server *server, Client *client, DisconnectCause cause, const char *reason);

/* Dismisses the client if its key or its address is banned, and says whether it did. */
bool client_check_ban(Server *server, Client *client, PublicKey key);

/* Answers the joins that were held, and drops those who take too long to greet, read or leave. */
void clients_expire(Server *server);
