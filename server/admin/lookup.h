/* Finds what a command names: a room, somebody here, somebody who has left, or a key. */
#pragma once

#include "server/admin/command.h"

/* The client with that id or name, or else NULL. */
Client *lookup_client(Server *server, const char *who, Error *error);

/* The same for a command, whose error it sets, and whose act it notes as being about them. */
Client *admin_find_player(AdminCommand *command, const char *who);
/* Tries a key, the clients, those who left lately, and the owners of names, in that order. */
bool admin_find_person(AdminCommand *command, const char *who, Person *person);
/* Fails unless the host gave the command, or somebody with a higher role than that key's. */
bool admin_check_outranks(AdminCommand *command, PublicKey key);

/* The request's "room", or else the first. NULL, with the command's error set, if there is none. */
Room *admin_command_room(AdminCommand *command);
