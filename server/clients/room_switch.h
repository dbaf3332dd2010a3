/* Room switching: lists the rooms for clients, and moves clients between them. It also issues the
 * resume token, which counts a client's moves. */
#pragma once

#include "server/clients/server_state.h"

/* Tells a client that has just joined its slot and a new token. */
void room_switch_welcome(Client *client);
/* Whether the token was ever the client's. The client may have missed its latest moves. */
bool room_switch_knows_token(const Client *client, ResumeToken token);
/* Welcomes a client that has come back with `token`, and tells it of any move that it missed. */
void room_switch_welcome_back(Server *server, Client *client, ResumeToken token);

/* Ends the client's run, and moves it to `room`. If that is full, the client stays where it is. */
bool room_switch_move(Server *server, Client *client, Room *room, bool spectator, Error *error);

RejectReason room_switch_on_switch(Server *server, Client *client, const Message *message);
RejectReason room_switch_on_list(Server *server, Client *client, const Message *message);
/* Sends the list of rooms to the clients that have asked for it since the last call. */
void room_switch_send_lists(Server *server);
