/* The admin commands that need only the server itself: no disk, socket or thread. */
#pragma once

#include "server/admin/command.h"

extern const AdminCommandDef core_commands[];

/* The client with that id or name. Otherwise NULL, with the command's error set. */
Client *admin_find_player(AdminCommand *command, const char *who);
