/* Lists the rooms for those who have joined, and moves them from one to another. */
#pragma once

#include "server/server.h"

/* Ends the client's run, and seats it in `room`. If that is full, it stays where it is. */
bool usher_move(Client *client, Room *room, bool spectator, Error *error);

/* Any message from a client that has joined. */
Rejection usher_receive(Server *server, Client *client, const Message *message);
/* Answers those who have asked for the list of rooms. */
void usher_update(Server *server);
