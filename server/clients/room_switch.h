/* Lists the rooms for those who have joined, and moves them from one to another. */
#pragma once

#include "server/server.h"

/* Tells a client that has just been given a member its slot, and a new token. */
void room_switch_welcome(Client *client);
/* Whether the token was ever the client's. It need not have heard of its latest moves. */
bool room_switch_knows_token(const Client *client, ResumeToken token);
/* Welcomes a client that has come back with `token`, and tells it of a move that it missed. */
void room_switch_welcome_back(Server *server, Client *client, ResumeToken token);

/* Ends the client's run, and seats it in `room`. If that is full, it stays where it is. */
bool room_switch_move(Client *client, Room *room, bool spectator, Error *error);

/* Any message from a client that has joined. */
RejectReason room_switch_receive(Server *server, Client *client, const Message *message);
/* Answers those who have asked for the list of rooms. */
void room_switch_update(Server *server);
