/* Finds what an admin command names. */
#pragma once

#include "server/admin/command.h"

/* The client with that id or name. Otherwise NULL, with the command's error set. */
Client *admin_find_player(AdminCommand *command, const char *who);
/* The request's "room", or else the first. NULL, with the command's error set, if there is none. */
Room *admin_command_room(AdminCommand *command);
